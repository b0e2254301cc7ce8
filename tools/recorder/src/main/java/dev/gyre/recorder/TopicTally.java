package dev.gyre.recorder;

/** What has become of a topic's messages so far. It is an immutable snapshot. */
public interface TopicTally {
    /** As {@link BagChannel#topic()} names it. */
    String topic();

    /** Those recorded or played. */
    long messages();

    /**
     * In recording, those that a matched publisher wrote for the recorder and that are not in the file. In playing,
     * those that could not be published, or were replaced or expired before a subscriber had them.
     */
    long lost();
}
