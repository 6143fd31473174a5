"""Reading only: nothing here locks or writes."""
