"""An account's life: signing in, credentials, the profile and time off."""
