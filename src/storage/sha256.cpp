#include "storage/sha256.hpp"

#include "base/text.hpp"
#include "storage/sources.hpp"

#if __has_include(<openssl/sha.h>)
// These calls go straight to the processor's instructions. The newer EVP ones first load OpenSSL's configuration
// and providers, and link in most of the library.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>
#else
// The cross builds have the same calls from libmd.
#include <sha256.h>
#endif

namespace unprefab {

std::string sha256_of(const ByteSource& source) {
    SHA256_CTX context;
    SHA256_Init(&context);
    for_each_chunk(source, [&](const Bytes& chunk) { SHA256_Update(&context, chunk.data(), chunk.size()); });
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256_Final(digest, &context);
    return hex_of(digest);
}

} // namespace unprefab
