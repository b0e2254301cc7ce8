package dev.gyre;

/** What became of a write. */
public enum WriteResult {
    /** The sample is in the history, and is sent or will be. */
    WRITTEN,

    /** The history is full of samples that readers have yet to get. Nothing was written: try again. */
    BACK_PRESSURED,

    /** The sample's key would take the writer past {@link Qos#maxInstances()}. Nothing was written. */
    TOO_MANY_INSTANCES
}
