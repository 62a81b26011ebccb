// Lays a code object out in guest memory, relocates it and reads its kernel descriptors.
#include "Api/Loader/Elf.hpp"
#include "Api/Loader/Loader.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace wavelift {
namespace {

using namespace llvm::ELF;
using Section = Elf::Elf_Shdr;
using Symbol = Elf::Elf_Sym;

constexpr llvm::StringLiteral descriptorSuffix = ".kd";

RdnaTarget targetOf(const ElfReader& elf) {
    const auto& header = elf->getHeader();
    if (header.e_machine != EM_AMDGPU) fail(ErrorCode::BadInput, "the code object is not for an AMD GPU");
    const unsigned mach = header.e_flags & EF_AMDGPU_MACH;
    if (const auto target = findTargetByElfMach(mach)) return *target;
    // LLVM has no checked way to name a machine number, but the metadata spells the target out.
    const llvm::StringRef file(reinterpret_cast<const char*>(elf->base()), elf->getBufSize());
    const auto isInName = [](char letter) { return llvm::isAlnum(letter) || letter == '-'; };
    const llvm::StringRef name = file.split("amdhsa--").second.take_while(isInName).take_front(16);
    fail(ErrorCode::Unsupported,
         "the code object is for {}, which is not a supported target (RDNA 1 to 4 and gfx1250 are)",
         name.empty() ? fmt::format("GPU number {:#x}", mach) : name.str());
}

u32 versionOf(const Elf::Elf_Ehdr& header) {
    if (header.e_ident[EI_OSABI] != ELFOSABI_AMDGPU_HSA)
        fail(ErrorCode::Unsupported, "the code object is not for the HSA ABI; build it for amdgcn-amd-amdhsa");
    const u32 version = header.e_ident[EI_ABIVERSION] + 4 - ELFABIVERSION_AMDGPU_HSA_V4;
    if (version < 4 || version > 6)
        fail(ErrorCode::Unsupported, "code object version {} is not supported; versions 4 to 6 are", version);
    return version;
}

bool usesGot(u32 type) {
    return type == R_AMDGPU_GOTPCREL || type == R_AMDGPU_GOTPCREL32_LO || type == R_AMDGPU_GOTPCREL32_HI;
}

bool setsHighHalf(u32 type) {
    return usesGot(type) || type == R_AMDGPU_ABS32_HI || type == R_AMDGPU_REL32_HI || type == R_AMDGPU_ABS64 ||
           type == R_AMDGPU_REL64;
}

class ElfLoader {
public:
    explicit ElfLoader(std::span<const u8> bytes)
        : elf(bytes), object{.target = targetOf(elf), .version = versionOf(elf->getHeader())},
          isLinked(elf->getHeader().e_type != ET_REL), sections(orDamaged(elf->sections())), places(sections.size()) {}

    CodeObject load(AddressSpace& space) {
        if (sections.empty()) fail(ErrorCode::BadInput, "the code object has no section table");
        isLinked ? placeSegments() : placeSections();
        for (const ByteRange& range : writable)
            if (range.start < object.text.end && object.text.start < range.end)
                fail(ErrorCode::Unsupported, "the code object has writable data among its code");
        object.image = std::make_unique<GuestImage>(space, imageSize, writable);
        for (const auto& [offset, bytes] : contents) std::ranges::copy(bytes, at(offset, bytes.size()));
        forEachRelocation([this](auto&&... parts) { relocate(parts...); });
        object.image->saveVariables();
        checkUndefined();
        readSymbols();
        readNotes();
        keepDebugInfo();
        return std::move(object);
    }

private:
    struct Undefined {
        u64 index = 0;
        bool hasHighHalf = false;
    };

    void place(u64 offset, u64 size, llvm::ArrayRef<u8> bytes, bool isCode, bool isWritable) {
        if (offset > GuestImage::maxBytes || size > GuestImage::maxBytes - offset)
            fail(ErrorCode::OverLimit, "the code object's code and data are over the limit of {} bytes",
                 GuestImage::maxBytes);
        if (size == 0) return;
        if (offset < imageSize || bytes.size() > size)
            fail(ErrorCode::BadInput, "the code object is damaged: its segments overlap");
        imageSize = offset + size;
        contents.emplace_back(offset, bytes);
        if (isWritable) writable.push_back({offset, imageSize});
        if (isCode) object.text = {object.text.end != 0 ? object.text.start : offset, imageSize};
    }

    void placeSegments() {
        for (const auto& segment : orDamaged(elf->program_headers()))
            if (segment.p_type == PT_LOAD)
                place(segment.p_vaddr, segment.p_memsz, orDamaged(elf->getSegmentContents(segment)),
                      (segment.p_flags & PF_X) != 0, (segment.p_flags & PF_W) != 0);
    }

    // As a linker would: code, constants, variables, and then a table for the addresses that the code loads.
    void placeSections() {
        constexpr u64 maxAlignment = 1 << 16;
        constexpr u64 kinds[] = {SHF_EXECINSTR, SHF_EXECINSTR | SHF_WRITE, 0, SHF_WRITE};
        for (const u64 kind : kinds) {
            for (const Section& section : sections) {
                if ((section.sh_flags & (SHF_ALLOC | SHF_EXECINSTR | SHF_WRITE)) != (SHF_ALLOC | kind)) continue;
                const u64 offset = alignUp(imageSize, std::clamp<u64>(section.sh_addralign, 4, maxAlignment));
                places[&section - sections.data()] = offset;
                place(offset, section.sh_size,
                      section.sh_type == SHT_NOBITS ? llvm::ArrayRef<u8>()
                                                    : orDamaged(elf->getSectionContents(section)),
                      (kind & SHF_EXECINSTR) != 0, (kind & SHF_WRITE) != 0);
            }
        }
        forEachRelocation([this](const Elf::Elf_Rela& entry, u64, const Symbol* symbol, const Section&) {
            if (usesGot(entry.getType(false)) && got.try_emplace(symbol, alignUp(imageSize, 8)).second)
                place(got[symbol], 8, {}, false, false);
        });
    }

    u8* at(u64 offset, u64 size) const {
        if (offset > imageSize || size > imageSize - offset)
            fail(ErrorCode::BadInput, "the code object is damaged: it refers to {:#x}, outside its {} bytes", offset,
                 imageSize);
        return object.image->bytes().data() + offset;
    }

    std::optional<u64> offsetOf(const Symbol& symbol) const {
        if (symbol.isUndefined() || symbol.st_shndx >= std::min<u64>(places.size(), SHN_LORESERVE)) return std::nullopt;
        if (isLinked) return symbol.st_value;
        const auto& start = places[symbol.st_shndx];
        return start ? std::optional(*start + symbol.st_value) : std::nullopt;
    }

    llvm::StringRef nameOf(const Symbol& symbol, const Section& table) const {
        return orDamaged(symbol.getName(orDamaged(elf->getStringTableForSymtab(table, sections))));
    }

    template <class Visit>
    void forEachRelocation(Visit visit) const {
        for (const Section& section : sections) {
            if (section.sh_type != SHT_RELA && section.sh_type != SHT_REL) continue;
            const bool isPlaced = section.sh_info < places.size() && places[section.sh_info];
            if (isLinked ? (section.sh_flags & SHF_ALLOC) == 0 : !isPlaced) continue;
            if (section.sh_type == SHT_REL)
                fail(ErrorCode::Unsupported, "relocations without addends (SHT_REL) are not supported");
            const Section& table = *orDamaged(elf->getSection(section.sh_link));
            for (const auto& entry : orDamaged(elf->relas(section)))
                visit(entry, (isLinked ? 0 : *places[section.sh_info]) + entry.r_offset,
                      orDamaged(elf->getRelocationSymbol(entry, &table)), table);
        }
    }

    u64 addressOf(const Symbol* symbol, const Section& table, u32 relocation) {
        if (!symbol) return 0;
        if (symbol->isAbsolute()) return symbol->st_value;
        if (const auto offset = offsetOf(*symbol)) return object.image->address() + *offset;
        const llvm::StringRef name = nameOf(*symbol, table);
        if (!symbol->isUndefined())
            fail(ErrorCode::Unsupported, "symbol '{}' has no place until the code object is linked", name.str());
        if (symbol->getBinding() == STB_WEAK) return 0;
        const auto [entry, isNew] = undefined.try_emplace(name, Undefined{undefined.size()});
        if (isNew) object.undefinedSymbols.push_back(name.str());
        entry->second.hasHighHalf |= setsHighHalf(relocation);
        return CodeObject::undefinedWindow + entry->second.index * CodeObject::undefinedStride;
    }

    // Using an undefined symbol faults, unless the code has only the low half of its address.
    void checkUndefined() const {
        for (const auto& [name, symbol] : undefined)
            if (!symbol.hasHighHalf) fail(ErrorCode::BadInput, "symbol '{}' is not defined", demangled(name));
    }

    void relocate(const Elf::Elf_Rela& entry, u64 offset, const Symbol* symbol, const Section& table) {
        const auto write = [this](u64 where, auto value) {
            std::memcpy(at(where, sizeof value), &value, sizeof value);
        };
        const u32 type = entry.getType(false);
        const u64 base = object.image->address();
        u64 address = addressOf(symbol, table, type);
        if (usesGot(type) && !isLinked) {
            write(got[symbol], address);
            address = base + got[symbol];
        }
        const u64 absolute = address + entry.r_addend, relative = absolute - (base + offset);
        switch (usesGot(type) && isLinked ? ~0U : type) {
        case R_AMDGPU_NONE: return;
        case R_AMDGPU_ABS32:
        case R_AMDGPU_ABS32_LO: return write(offset, static_cast<u32>(absolute));
        case R_AMDGPU_ABS32_HI: return write(offset, static_cast<u32>(absolute >> 32));
        case R_AMDGPU_ABS64: return write(offset, absolute);
        case R_AMDGPU_REL32:
        case R_AMDGPU_REL32_LO:
        case R_AMDGPU_GOTPCREL:
        case R_AMDGPU_GOTPCREL32_LO: return write(offset, static_cast<u32>(relative));
        case R_AMDGPU_REL32_HI:
        case R_AMDGPU_GOTPCREL32_HI: return write(offset, static_cast<u32>(relative >> 32));
        case R_AMDGPU_REL64: return write(offset, relative);
        case R_AMDGPU_RELATIVE64: return write(offset, base + entry.r_addend);
        case R_AMDGPU_REL16: {
            const i64 dwords = static_cast<i64>(relative - 4) / 4;
            if (dwords != signExtend(dwords, 16))
                fail(ErrorCode::BadInput, "the target of a branch, '{}', is {}",
                     symbol ? nameOf(*symbol, table).str() : "",
                     symbol && symbol->isUndefined() ? "not defined" : "too far away");
            return write(offset, static_cast<u16>(dwords));
        }
        default: fail(ErrorCode::Unsupported, "relocation type {} is not supported", type);
        }
    }

    bool isInCode(u64 offset) const { return offset >= object.text.start && offset < object.text.end; }

    void readDescriptor(llvm::StringRef name, u64 offset) {
        auto [entryOffset, abi] = readKernelDescriptor(object.target, at(offset, kernelDescriptorBytes));
        const u64 entry = offset + entryOffset;
        if (!isInCode(entry) || entry % 4 != 0)
            fail(ErrorCode::BadInput, "the entry of kernel '{}' is misaligned or outside the code", name.str());
        object.kernels.push_back({.name = name.str(), .entryPc = entry - object.text.start, .abi = std::move(abi)});
    }

    void readSymbols() {
        auto table = std::ranges::find(sections, u32{SHT_SYMTAB}, [](const Section& s) -> u32 { return s.sh_type; });
        if (table == sections.end())
            table = std::ranges::find(sections, u32{SHT_DYNSYM}, [](const Section& s) -> u32 { return s.sh_type; });
        if (table == sections.end()) return;

        std::map<u64, CodeSymbol> functions;
        for (const Symbol& symbol : orDamaged(elf->symbols(table))) {
            const auto offset = offsetOf(symbol);
            if (!offset) continue;
            llvm::StringRef name = nameOf(symbol, *table);
            if (symbol.getType() == STT_FUNC && isInCode(*offset)) {
                const u64 pc = *offset - object.text.start;
                functions.try_emplace(pc, CodeSymbol{name.str(), pc, std::min<u64>(symbol.st_size, imageSize)});
            } else if (name.consume_back(descriptorSuffix)) {
                readDescriptor(name, *offset);
            } else if (symbol.getType() == STT_OBJECT && *offset <= imageSize &&
                       symbol.st_size <= imageSize - *offset) {
                object.variables.push_back({name.str(), *offset, symbol.st_size});
            }
        }
        std::ranges::sort(object.kernels, {}, [](const KernelInfo& k) { return std::tie(k.entryPc, k.name); });
        for (const KernelInfo& kernel : object.kernels)
            functions.try_emplace(kernel.entryPc, CodeSymbol{kernel.name, kernel.entryPc}).first->second.isKernel =
                true;
        for (auto& [pc, function] : functions) object.functions.push_back(std::move(function));
    }

    void readNotes() {
        for (const Section& section : sections) {
            if (section.sh_type != SHT_NOTE) continue;
            if (orDamaged(elf->getSectionContents(section)).empty()) continue;
            llvm::Error error = llvm::Error::success();
            std::vector<llvm::StringRef> notes;
            for (const auto& note : elf->notes(section, error))
                if (note.getName() == "AMDGPU" && note.getType() == NT_AMDGPU_METADATA)
                    notes.push_back(note.getDescAsStringRef(4));
            if (error) orDamaged(llvm::Expected<int>(std::move(error)));
            for (const llvm::StringRef note : notes) applyMetadata(note, object.kernels);
        }
    }

    void keepDebugInfo() {
        bool hasLines = false;
        std::vector<DebugInfo::CodeSection> code;
        for (const Section& section : sections) {
            hasLines |= llvm::expectedToOptional(elf->getSectionName(section)) == ".debug_line";
            const u64 index = &section - sections.data();
            if ((section.sh_flags & SHF_EXECINSTR) == 0 || (!isLinked && !places[index])) continue;
            const u64 offset = isLinked ? u64{section.sh_addr} : *places[index];
            code.push_back({offset - object.text.start, section.sh_size, index, section.sh_addr});
        }
        if (hasLines)
            object.debugInfo = std::make_shared<DebugInfo>(std::span(elf->base(), elf->getBufSize()), std::move(code));
    }

    ElfReader elf;
    CodeObject object;
    bool isLinked;
    llvm::ArrayRef<Section> sections;
    std::vector<std::optional<u64>> places; // of a relocatable object's sections, in the image
    std::vector<std::pair<u64, llvm::ArrayRef<u8>>> contents;
    std::vector<ByteRange> writable;
    std::map<const Symbol*, u64> got;
    std::map<llvm::StringRef, Undefined> undefined;
    u64 imageSize = 0;
};

} // namespace

RdnaTarget targetOfCodeObject(std::span<const u8> elf) { return targetOf(ElfReader(elf)); }

CodeObject loadCodeObject(AddressSpace& space, std::span<const u8> elf) { return ElfLoader(elf).load(space); }

} // namespace wavelift
