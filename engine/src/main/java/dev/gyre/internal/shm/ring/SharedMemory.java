package dev.gyre.internal.shm.ring;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import org.jspecify.annotations.Nullable;

/** The files through which this host's participants share memory. */
public interface SharedMemory {
    /** Raise it with any change to what is in a file, or to what the notices about it mean. */
    int LAYOUT_VERSION = 2;

    /** Shared memory cannot be used for a match, which takes this path instead. */
    final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        private final DataPath path;

        public Refusal(DataPath path) {
            super(path.description());
            this.path = path;
        }

        public DataPath path() {
            return path;
        }
    }

    SharingOffer offer();

    /** A new writer's file, or null if this participant shares nothing. */
    @Nullable
    WriterFile create(Guid writer);

    /** Opens a writer's file, and takes the lock on one of its rings. */
    PeerFile open(Guid writer, long ringPosition, int ringLength) throws Refusal;

    /** Deletes the files of writers that have died. */
    void sweep();
}
