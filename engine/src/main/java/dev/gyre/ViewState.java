package dev.gyre;

/** Whether a reader has shown an instance since it came alive, or came alive again. */
public enum ViewState {
    NEW,
    NOT_NEW
}
