package dev.gyre.internal.participant;

import dev.gyre.Topic;
import dev.gyre.cdr.DataType;

/** A topic of one participant. */
record LocalTopic<T, V, B>(String name, DataType<T, V, B> type) implements Topic<T, V, B> {}
