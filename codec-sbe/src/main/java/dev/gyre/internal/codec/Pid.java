package dev.gyre.internal.codec;

/** Parameter ids: RTPS 2.5 section 9.6, and DDS-XTypes 1.3 section 7.6.3. */
public final class Pid {
    public static final int PAD = 0x0000;
    public static final int SENTINEL = 0x0001;
    public static final int PARTICIPANT_LEASE_DURATION = 0x0002;
    public static final int TIME_BASED_FILTER = 0x0004;
    public static final int TOPIC_NAME = 0x0005;
    public static final int OWNERSHIP_STRENGTH = 0x0006;
    public static final int TYPE_NAME = 0x0007;
    public static final int DOMAIN_ID = 0x000f;
    public static final int PROTOCOL_VERSION = 0x0015;
    public static final int VENDOR_ID = 0x0016;
    public static final int RELIABILITY = 0x001a;
    public static final int LIVELINESS = 0x001b;
    public static final int DURABILITY = 0x001d;
    public static final int OWNERSHIP = 0x001f;
    public static final int PRESENTATION = 0x0021;
    public static final int DEADLINE = 0x0023;
    public static final int DESTINATION_ORDER = 0x0025;
    public static final int LATENCY_BUDGET = 0x0027;
    public static final int PARTITION = 0x0029;
    public static final int LIFESPAN = 0x002b;
    public static final int USER_DATA = 0x002c;
    public static final int GROUP_DATA = 0x002d;
    public static final int TOPIC_DATA = 0x002e;
    public static final int UNICAST_LOCATOR = 0x002f;
    public static final int MULTICAST_LOCATOR = 0x0030;
    public static final int DEFAULT_UNICAST_LOCATOR = 0x0031;
    public static final int METATRAFFIC_UNICAST_LOCATOR = 0x0032;
    public static final int METATRAFFIC_MULTICAST_LOCATOR = 0x0033;
    public static final int HISTORY = 0x0040;
    public static final int DEFAULT_MULTICAST_LOCATOR = 0x0048;
    public static final int TRANSPORT_PRIORITY = 0x0049;
    public static final int PARTICIPANT_GUID = 0x0050;
    public static final int GROUP_GUID = 0x0052;
    public static final int COHERENT_SET = 0x0056;
    public static final int BUILTIN_ENDPOINT_SET = 0x0058;
    public static final int PROPERTY_LIST = 0x0059;
    public static final int ENDPOINT_GUID = 0x005a;
    public static final int GROUP_COHERENT_SET = 0x0063;
    public static final int GROUP_SEQ_NUM = 0x0064;
    public static final int KEY_HASH = 0x0070;
    public static final int STATUS_INFO = 0x0071;
    public static final int DATA_REPRESENTATION = 0x0073;
    public static final int TYPE_CONSISTENCY = 0x0074;
    public static final int TYPE_INFORMATION = 0x0075;
    public static final int DOMAIN_TAG = 0x4014;

    /** These two mean something else, or nothing, from any vendor but Cyclone DDS. */
    public static final int CYCLONE_RECEIVE_BUFFER_SIZE = 0x8019;

    public static final int CYCLONE_TOPIC_GUID = 0x801b;

    /** Gyre's own: all of a participant's unicast locators, where the standard parameters give only some. */
    public static final int GYRE_DEFAULT_UNICAST_LOCATOR = 0x8031;

    public static final int GYRE_METATRAFFIC_UNICAST_LOCATOR = 0x8032;

    private static final int VENDOR_SPECIFIC = 0x8000;
    private static final int MUST_UNDERSTAND = 0x4000;

    private Pid() {}

    /**
     * Whether a receiver that does not know this parameter must ignore the whole list. Another vendor's private
     * parameters are always skipped.
     */
    public static boolean isMandatory(int parameterId) {
        return (parameterId & (VENDOR_SPECIFIC | MUST_UNDERSTAND)) == MUST_UNDERSTAND;
    }
}
