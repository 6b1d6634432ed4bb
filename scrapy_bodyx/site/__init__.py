"""Method A: learning a site's extractor from several of its pages."""
