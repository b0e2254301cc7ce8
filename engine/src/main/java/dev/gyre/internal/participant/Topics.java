package dev.gyre.internal.participant;

import dev.gyre.Guid;
import dev.gyre.internal.discovery.Discovery;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** A participant's topics by name, each announced. It is used under the participant's lock. */
final class Topics {
    private static final ByteBuffer NO_DATA = ByteBuffer.allocate(0);

    private record Entry(Guid guid, String typeName, ByteBuffer topicData) {}

    private final Map<String, Entry> entries = new HashMap<>();
    private final Discovery discovery;
    private final Supplier<Guid> guids;

    Topics(Discovery discovery, Supplier<Guid> guids) {
        this.discovery = discovery;
        this.guids = guids;
    }

    /** Adds a topic, unless it is there. */
    void add(String name, String typeName) {
        if (name.isEmpty() || name.contains("\0")) {
            throw new IllegalArgumentException("A topic's name cannot be empty or contain NUL");
        }
        Entry existing = entries.get(name);
        if (existing == null) {
            put(name, new Entry(guids.get(), typeName, NO_DATA));
        } else if (!existing.typeName.equals(typeName)) {
            throw new IllegalArgumentException(
                    "Topic \"%s\" has the type %s here, not %s".formatted(name, existing.typeName, typeName));
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // It always wraps a whole array.
    byte[] topicData(String name) {
        return entry(name).topicData.array();
    }

    void topicData(String name, byte[] topicData) {
        put(name, new Entry(entry(name).guid, entry(name).typeName, ByteBuffer.wrap(topicData)));
    }

    private Entry entry(String name) {
        return Objects.requireNonNull(entries.get(name));
    }

    private void put(String name, Entry entry) {
        discovery.putTopic(entry.guid, name, entry.typeName, entry.topicData);
        entries.put(name, entry);
    }
}
