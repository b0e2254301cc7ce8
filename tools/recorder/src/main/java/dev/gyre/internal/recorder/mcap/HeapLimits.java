package dev.gyre.internal.recorder.mcap;

/** How much of the heap a reader may take. A small heap lowers each limit, so that a file is refused before it runs out. */
public final class HeapLimits {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** One record, chunk or message. */
    public static final int PIECE = (int) Math.min(Format.MAX_RECORD_LENGTH, HEAP / 4);

    /** The chunks that overlap in time. */
    static final long OVERLAP = Math.min(2L * Format.MAX_RECORD_LENGTH, HEAP / 4);

    /** The schemas and channels of a file. */
    public static final long DEFINITIONS = Math.min(64 << 20, HEAP / 16);

    private HeapLimits() {}

    /** Ends a sentence about something that is larger than {@link #PIECE}. */
    public static String ofPiece() {
        return "the limit is %d MiB%s"
                .formatted(PIECE >> 20, PIECE < Format.MAX_RECORD_LENGTH ? ", a quarter of the JVM's heap" : "");
    }

    /** The cause for a file that passes {@link #DEFINITIONS}. */
    public static String ofDefinitions() {
        return "its topics and their definitions pass the limit of %d MiB".formatted(DEFINITIONS >> 20);
    }
}
