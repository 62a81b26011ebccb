#include "Backend/CodeLoader.hpp"

#include "Support/Error.hpp"

#include <llvm/ExecutionEngine/Orc/Core.h>
#include <llvm/ExecutionEngine/Orc/Debugging/ELFDebugObjectPlugin.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>
#include <llvm/Support/BuryPointer.h>

namespace wavelift {
namespace {

namespace orc = llvm::orc;

void check(llvm::Error error) {
    if (error) fail(ErrorCode::Internal, "cannot load compiled code: {}", llvm::toString(std::move(error)));
}

template <class T>
T take(llvm::Expected<T> result) {
    check(result.takeError());
    return std::move(*result);
}

} // namespace

struct CodeLoader::Session {
    Session() {
        // Failures also come back from `lookup`; the default reporter would print them.
        execution.setErrorReporter(llvm::consumeError);
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { llvm::consumeError(execution.endSession()); }

    orc::ExecutionSession execution{
        take(orc::SelfExecutorProcessControl::Create(nullptr, std::make_unique<orc::InPlaceTaskDispatcher>()))};
    orc::ObjectLinkingLayer linker{execution};
    std::atomic<unsigned long> loadCount = 0;
};

CodeLoader::CodeLoader(JitSymbols symbols) : symbols(symbols), session(std::make_shared<Session>()) {
    // Neither tool is told when code goes, so an address must never be used again.
    if (symbols.any()) llvm::BuryPointer(std::make_unique<std::shared_ptr<Session>>(session));
    if (!symbols.gdb) return;
    llvm::Error problem = llvm::Error::success();
    session->linker.addPlugin(std::make_shared<orc::ELFDebugObjectPlugin>(session->execution, true, true, problem));
    check(std::move(problem));
}

CodeLoader::Loaded CodeLoader::load(std::string_view object, std::string_view symbol) {
    orc::JITDylib& library = session->execution.createBareJITDylib(std::to_string(session->loadCount++));
    const std::shared_ptr<void> memory(&library, [owner = session, stays = symbols.any()](orc::JITDylib* loaded) {
        if (!stays) llvm::consumeError(owner->execution.removeJITDylib(*loaded));
    });
    check(session->linker.add(library, llvm::MemoryBuffer::getMemBufferCopy(object)));
    void* address = take(session->execution.lookup({&library}, symbol)).getAddress().toPtr<void*>();
    if (symbols.perf) addToPerfMap(object, address);
    return {address, memory};
}

} // namespace wavelift
