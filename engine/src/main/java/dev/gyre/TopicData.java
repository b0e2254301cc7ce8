package dev.gyre;

/** What a participant announces about one of its topics. */
public interface TopicData {
    Guid guid();

    String name();

    String typeName();

    byte[] topicData();
}
