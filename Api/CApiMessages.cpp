// The C API: a wave's messages.
#include "Api/CApi.hpp"
#include "Runtime/Messages.hpp"

using namespace wavelift;

namespace {

struct Delivery : wavelift_message {
    MessageReply reply;
    std::exception_ptr error;
};

class Listener final : public MessageHandler {
public:
    Listener(wavelift_message_handler handler, void* user) : handler(handler), user(user) {}

    MessageReply handle(const Message& message) override {
        const auto [x, y, z] = message.group.id;
        Delivery delivery{{message.code, message.payload, {x, y, z}, message.wave, message.pc}};
        const DefaultFloatState floatState;
        delivery.reply.stops = !handler(user, &delivery);
        if (delivery.error) std::rethrow_exception(delivery.error);
        return std::move(delivery.reply);
    }

private:
    wavelift_message_handler handler;
    void* user;
};

} // namespace

wavelift_error* wavelift_listener_create(wavelift_message_handler handler, void* user, wavelift_listener** listener) {
    return guarded([&] {
        required(listener, "listener") = nullptr;
        *listener = handleOf(new Listener(required(handler, "handler"), user));
    });
}

void wavelift_listener_destroy(wavelift_listener* listener) { delete handlerOf(listener); }

void wavelift_message_wrote(wavelift_message* message, uint64_t address, uint32_t size) {
    if (!message) return;
    auto& delivery = static_cast<Delivery&>(*message);
    try {
        delivery.reply.written.push_back({address, size});
    } catch (const std::bad_alloc&) {
        delivery.error = std::current_exception();
    }
}
