package dev.gyre.internal.discovery;

import dev.gyre.ParticipantData;
import dev.gyre.internal.codec.MalformedException;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.pool.Variant;
import dev.gyre.internal.shm.ring.SharingOffer;
import org.jspecify.annotations.Nullable;

/** The makers of DDS implementations, by the ids that the OMG has given them. */
public final class Vendors {
    /** Its value is five numbers and then "host/version/system/system". */
    private static final int CYCLONE_VERSION_INFO = 0x8007;

    private static final int CYCLONE_VERSION_NUMBERS = 5;
    private static final String CYCLONE_UP_TO_0_10 = "(?s)[^/]*/0\\.(\\d|10)\\..*";

    private static final int OPENDDS_PARTICIPANT_FLAGS = 0xb005;
    private static final int OPENDDS_USES_FRACTIONS = 0x8;

    private Vendors() {}

    public static String nameOf(ParticipantData participant) {
        int id = participant.vendorId();
        return switch (id) {
            case 0x0101 -> "RTI Connext";
            case 0x0102 -> "OpenSplice";
            case Rtps.VENDOR_OPENDDS -> "OpenDDS";
            case 0x0105 -> "InterCOM DDS";
            case 0x0106 -> "CoreDX";
            case 0x010a -> "RTI Connext Micro";
            case Rtps.VENDOR_FAST_DDS -> "Fast DDS";
            case Rtps.VENDOR_CYCLONE -> "Cyclone DDS";
            default -> isGyre(participant) ? "Gyre" : "%02x.%02x".formatted(id >> 8, id & 0xff);
        };
    }

    /** The form of payloads that the sender of a participant's announcement needs, or null for the standard one. */
    static @Nullable Variant variantOf(int vendorId, ParameterList announcement) {
        if (vendorId == Rtps.VENDOR_CYCLONE) {
            boolean isOld = announcement
                    .find(CYCLONE_VERSION_INFO)
                    .filter(Vendors::isCycloneUpTo010)
                    .isPresent();
            return isOld ? Variant.CYCLONE_0_10 : Variant.CYCLONE;
        }
        if (vendorId == Rtps.VENDOR_OPENDDS) {
            int flags = announcement
                    .find(OPENDDS_PARTICIPANT_FLAGS)
                    .map(ParameterValue::readInt)
                    .orElse(0);
            return (flags & OPENDDS_USES_FRACTIONS) == 0 ? Variant.NANOSECOND_DURATIONS : null;
        }
        return null;
    }

    /** A participant's lease is apart from the rest: OpenDDS has put a fraction in it since it took up RTPS 2.4. */
    static boolean hasLeaseInNanoseconds(int vendorId, int minorVersion) {
        return vendorId == Rtps.VENDOR_OPENDDS && minorVersion < 4;
    }

    private static boolean isCycloneUpTo010(ParameterValue versionInfo) {
        try {
            for (int i = 0; i < CYCLONE_VERSION_NUMBERS; i++) {
                versionInfo.readInt();
            }
            return versionInfo.readString().matches(CYCLONE_UP_TO_0_10);
        } catch (MalformedException otherLayout) {
            return false; // The parameter is private, so a later version may change it.
        }
    }

    /** Its vendor id only means that it has none. */
    public static boolean isGyre(ParticipantData participant) {
        return !Discovery.sharingOf(participant).equals(SharingOffer.NONE);
    }
}
