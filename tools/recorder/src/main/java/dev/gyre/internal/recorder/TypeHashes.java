package dev.gyre.internal.recorder;

import dev.gyre.Qos;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.ros2.wire.UserData;

/** A ROS type's hash, which endpoints announce in their user data and a bag keeps with each channel. */
final class TypeHashes {
    static final String KEY = "topic_type_hash";

    private TypeHashes() {}

    /** Leaves out what is not a hash. */
    static Qos announce(Qos qos, String hash) {
        return TypeDescriptions.HASH.matcher(hash).matches()
                ? qos.userData(UserData.with(qos.userData(), UserData.TYPE_HASH, hash))
                : qos;
    }
}
