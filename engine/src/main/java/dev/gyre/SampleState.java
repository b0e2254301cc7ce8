package dev.gyre;

/** Whether a reader has shown a sample before. */
public enum SampleState {
    NOT_READ,
    READ
}
