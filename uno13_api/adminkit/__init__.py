"""What all of the admin's pages share: lists that stay fast, confirmed operations, and the staff log."""
