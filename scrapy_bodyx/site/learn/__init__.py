"""From a site's sample pages to its templates."""
