"""Finds the commits in a scheduler's own history that may have fixed a crash, and reads its notes.

git         runs git on a clone
releases    says which releases hold which commit
fixes       picks the commits that speak of a crash, by their message or by the changelog
definitions finds the functions in a source file
functions   says which functions a commit has changed
uses        says which names each function uses
index       stores all that in the cache
notes       stores what the changelogs and the release notes say of each version
build       leads from a clone to an index
suspects    says in which functions a stack's crash may have happened
clues       ties a failure to the index's commits
deaths      says in which words a fix would speak of a failure
candidates  ranks the index's commits for one failure
missing     lists the index's fixes that no case names
"""
