# Run with -P. Writes OUTPUT, a source file that names the compiler and the contents of the files in the list INPUTS.
# Cached code is keyed by it, so no build runs code that another would have made differently.
file(STRINGS ${INPUTS} files ENCODING UTF-8)
set(digests "${COMPILER}")
foreach(file ${files})
    file(SHA256 ${file} digest)
    string(APPEND digests ${digest})
endforeach()
string(SHA256 digest "${digests}")
file(WRITE ${OUTPUT} "namespace wavelift {\nconst char* sourceDigest() { return \"${digest}\"; }\n}\n")
