"""Finds the commits in a scheduler's own history that may have fixed a crash, and reads its notes.

git         runs git on a clone
releases    says which releases hold which commit
fixes       picks the commits that speak of a crash, by their message or by the changelog
functions   says which functions a commit has changed, and who calls them
index       stores all that in the cache
notes       stores what the changelogs and the release notes say of each version
build       leads from a clone to an index
candidates  ranks the index's commits for one failure
missing     lists the index's fixes that no case names
"""
