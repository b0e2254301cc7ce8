package dev.gyre.interop.sharedmemory;

/** The part that one process after another plays in the crash test. */
enum Role {
    VETERAN_WRITER,
    VETERAN_READER,
    WRITER,
    READER,
    WRITER_AND_READER;

    boolean writes() {
        return this != VETERAN_READER && this != READER;
    }

    boolean reads() {
        return this != VETERAN_WRITER && this != WRITER;
    }

    /** Veterans are paused but never killed, so whatever leaks piles up in them. */
    boolean isVeteran() {
        return this == VETERAN_WRITER || this == VETERAN_READER;
    }
}
