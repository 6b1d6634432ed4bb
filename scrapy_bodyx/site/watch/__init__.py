"""A site's templates while they are in use: samples, revisions and redesigns."""
