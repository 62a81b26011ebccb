// The GPU of a small console emulator, built without exceptions or RTTI. The guest's memory and the threads are the
// emulator's own. It runs raw wave64 shaders from a command list, and lends wavelift each page when a shader reaches
// it.
#include <wavelift.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <thread>
#include <vector>

namespace {

constexpr uint64_t ramBase = 0x2'0000'0000, ramBytes = 16 << 20, pageBytes = 64 << 10;

/// What the guest's driver puts in its command buffer.
struct Command {
    uint64_t shader; // its address
    uint32_t shaderBytes;
    uint32_t rsrc1;
    uint32_t rsrc2;
    uint32_t workgroups;
    std::array<uint32_t, 3> userData;
};

void require(const wavelift::Status& status) {
    if (status) return;
    std::fprintf(stderr, "error: %s\n", status.message());
    std::exit(1);
}

class Console {
public:
    Console() {
        wavelift_context_options options{};
        options.on_unmapped = lendPage;
        options.user = this;
        options.own_addresses_start = uint64_t{1} << 44; // clear of the guest's
        auto created = wavelift::Context::create(options);
        require(created);
        gpu = *std::move(created);
    }

    uint32_t* at(uint64_t address) { return &ram[(address - ramBase) / 4]; }

    /// The guest's munmap.
    void release(uint64_t address, uint64_t size) {
        for (uint64_t page = address; page < address + size; page += pageBytes) isReleased[pageOf(page)] = true;
        require(gpu.unmapRange(address, size));
    }

    void execute(const Command& command) {
        wavelift::Launch launch({64 * command.workgroups, 1, 1}, {64, 1, 1});
        launch.setUserSgprs(command.userData);
        launch.timeout_seconds = 5; // a guest may hang its GPU
        const wavelift::Kernel shader = shaderOf(command);

        std::array<wavelift::Status, 2> results;
        const uint32_t half = command.workgroups / 2;
        std::thread other([&] { results[1] = shader.dispatchRange(launch, half, command.workgroups - half); });
        results[0] = shader.dispatchRange(launch, 0, half);
        other.join();
        for (const wavelift::Status& result : results) {
            if (const wavelift_fault* fault = result.fault()) {
                std::printf("GPU fault at %#llx in workgroup %u\n", static_cast<unsigned long long>(fault->address),
                            fault->workgroup[0]);
                return;
            }
            require(result);
        }
    }

    unsigned pagesLent = 0;

private:
    static uint64_t pageOf(uint64_t address) { return (address - ramBase) / pageBytes; }

    static void lendPage(void* user, wavelift_context*, uint64_t address, bool) {
        Console& console = *static_cast<Console*>(user);
        if (address - ramBase >= ramBytes || console.isReleased[pageOf(address)]) return;
        const uint64_t page = address - address % pageBytes;
        require(console.gpu.map(page, console.at(page), pageBytes));
        ++console.pagesLent;
    }

    wavelift::Kernel shaderOf(const Command& command) {
        wavelift::Module& module = shaders[command.shader];
        if (module.get()) return module.kernel();
        wavelift_raw_code code{};
        code.target = "gfx1013";
        code.code = at(command.shader);
        code.size = command.shaderBytes;
        code.address = command.shader;
        code.wave_size = 64;
        code.rsrc1 = command.rsrc1;
        code.rsrc2 = command.rsrc2;
        auto loaded = gpu.loadRaw(code);
        require(loaded);
        module = *std::move(loaded);
        return module.kernel();
    }

    std::vector<uint32_t> ram = std::vector<uint32_t>(ramBytes / 4);
    std::array<std::atomic<bool>, ramBytes / pageBytes> isReleased{};
    wavelift::Context gpu;
    std::map<uint64_t, wavelift::Module> shaders; // a real one also drops those whose memory is written
};

// Adds s2 to each dword of the buffer at s[0:1]. s3 is the workgroup's id.
constexpr uint32_t addShader[] = {
    0xd7460000, 0x04010c03, // v_lshl_add_u32 v0, s3, 6, v0
    0x34000082,             // v_lshlrev_b32 v0, 2, v0
    0xdc308000, 0x01000000, // global_load_dword v1, v0, s[0:1]
    0xbf8c3f70,             // s_waitcnt vmcnt(0)
    0x4a020202,             // v_add_nc_u32 v1, s2, v1
    0xdc708000, 0x00000100, // global_store_dword v0, v1, s[0:1]
    0xbf810000,             // s_endpgm
};

} // namespace

int main() {
    constexpr uint64_t shader = ramBase, buffer = ramBase + pageBytes;
    constexpr uint32_t threeUserSgprs = 3 << 1, workgroupIdX = 1 << 7;
    Console console;
    std::memcpy(console.at(shader), addShader, sizeof addShader);
    Command command{shader, sizeof addShader, 0, threeUserSgprs | workgroupIdX, 1024, {uint32_t(buffer), buffer >> 32}};

    for (uint32_t frame = 1; frame <= 10; ++frame) {
        command.userData[2] = frame;
        console.execute(command);
    }
    std::printf("10 frames add up to %u, over %u pages\n", *console.at(buffer + 4 * pageBytes - 4), console.pagesLent);

    console.release(buffer + 3 * pageBytes, pageBytes);
    console.execute(command);
}
