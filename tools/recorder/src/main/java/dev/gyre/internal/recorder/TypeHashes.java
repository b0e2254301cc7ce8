package dev.gyre.internal.recorder;

import dev.gyre.EndpointData;
import dev.gyre.Qos;
import dev.gyre.internal.ros2.wire.UserData;
import java.util.Optional;
import java.util.regex.Pattern;

/** A ROS type's hash, which endpoints announce in their user data and a bag keeps with each channel. */
final class TypeHashes {
    static final String KEY = "topic_type_hash";

    /** Zeros stand for an unknown hash. */
    private static final Pattern HASH = Pattern.compile("RIHS\\d\\d_(?!0+$)\\p{XDigit}{1,128}");

    private TypeHashes() {}

    static Optional<String> announcedBy(EndpointData endpoint) {
        return UserData.find(endpoint.qos().userData(), UserData.TYPE_HASH).filter(HASH.asMatchPredicate());
    }

    /** Leaves out what is not a hash. */
    static Qos announce(Qos qos, String hash) {
        return HASH.matcher(hash).matches()
                ? qos.userData(UserData.with(qos.userData(), UserData.TYPE_HASH, hash))
                : qos;
    }
}
