# An artefact's name already covers its parameters, inputs and code.
rerun-triggers: mtime
# The workflow takes a lock of its own, which a killed run cannot leave behind.
nolock: true
rerun-incomplete: true
# One study's failure should not cost the others their results.
keep-going: true
scheduler: greedy
