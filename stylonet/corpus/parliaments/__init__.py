"""Records of parliaments, from files to a corpus with a text for each speech.

`names` tells which files belong here. `parlamint` and `hansard` find the speeches in them, with
`persons` for ParlaMint's speakers. `speeches` makes a corpus of them all, and keeps their words on
a `shelf`, so that each sitting is parsed once.
"""
