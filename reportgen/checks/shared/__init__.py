"""Questions about a model that several checks, the conclusion and the report all ask."""
