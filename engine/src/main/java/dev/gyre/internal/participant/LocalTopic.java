package dev.gyre.internal.participant;

import dev.gyre.ContentFilteredTopic;
import dev.gyre.Topic;
import dev.gyre.cdr.DataType;
import java.util.List;

/** A topic of one participant. */
record LocalTopic<T, V, B>(LocalParticipant participant, String name, DataType<T, V, B> type)
        implements Topic<T, V, B> {
    @Override
    public void topicData(byte[] topicData) {
        participant.topicData(name, topicData.clone());
    }

    @Override
    public ContentFilteredTopic<V> filtered(String expression, Object... parameters) {
        return new FilteredTopic<>(name, type, expression, List.of(parameters));
    }

    @Override
    public String toString() {
        return "Topic %s of %s".formatted(name, type.name());
    }
}
