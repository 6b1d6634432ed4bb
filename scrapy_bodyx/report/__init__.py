"""What each stored site needs, and the page that shows it: `bodyx report`."""
