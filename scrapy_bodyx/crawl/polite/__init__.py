"""Our own spiders' manners: they keep the pace that a site asks for, and get through to it."""
