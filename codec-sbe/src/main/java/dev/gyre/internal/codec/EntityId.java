package dev.gyre.internal.codec;

/** Entity ids, section 9.3.1.2, as big-endian numbers: three bytes of key and one of kind. */
public final class EntityId {
    public static final int UNKNOWN = 0;

    public static final int SPDP_WRITER = 0x0001_00c2;
    public static final int SPDP_READER = 0x0001_00c7;
    public static final int TOPICS_WRITER = 0x0000_02c2;
    public static final int TOPICS_READER = 0x0000_02c7;
    public static final int PUBLICATIONS_WRITER = 0x0000_03c2;
    public static final int PUBLICATIONS_READER = 0x0000_03c7;
    public static final int SUBSCRIPTIONS_WRITER = 0x0000_04c2;
    public static final int SUBSCRIPTIONS_READER = 0x0000_04c7;
    public static final int PARTICIPANT_MESSAGE_WRITER = 0x0002_00c2;
    public static final int PARTICIPANT_MESSAGE_READER = 0x0002_00c7;
    public static final int TYPE_LOOKUP_REQUEST_WRITER = 0x0003_00c3;
    public static final int TYPE_LOOKUP_REQUEST_READER = 0x0003_00c4;
    public static final int TYPE_LOOKUP_REPLY_WRITER = 0x0003_01c3;
    public static final int TYPE_LOOKUP_REPLY_READER = 0x0003_01c4;

    public static final int MAX_KEY = 0xff_ffff;

    private static final int BUILTIN = 0xc0;
    private static final int WRITER_WITH_KEY = 0x02;
    private static final int WRITER_NO_KEY = 0x03;
    private static final int READER_NO_KEY = 0x04;
    private static final int READER_WITH_KEY = 0x07;
    private static final int WRITER_GROUP = 0x08;
    private static final int READER_GROUP = 0x09;

    /** The specification has no kind for topics, so this one is in the vendors' range. */
    private static final int TOPIC = 0x45;

    private EntityId() {}

    public static int writer(int key, boolean keyed) {
        return key << 8 | (keyed ? WRITER_WITH_KEY : WRITER_NO_KEY);
    }

    public static int reader(int key, boolean keyed) {
        return key << 8 | (keyed ? READER_WITH_KEY : READER_NO_KEY);
    }

    public static int group(int key, boolean isPublisher) {
        return key << 8 | (isPublisher ? WRITER_GROUP : READER_GROUP);
    }

    public static int topic(int key) {
        return key << 8 | TOPIC;
    }

    public static boolean isBuiltin(int entityId) {
        return (entityId & BUILTIN) == BUILTIN;
    }

    public static boolean isKeyed(int entityId) {
        int kind = entityId & ~BUILTIN & 0xff;
        return kind == WRITER_WITH_KEY || kind == READER_WITH_KEY;
    }
}
