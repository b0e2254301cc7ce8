package dev.gyre.internal.discovery;

import dev.gyre.Qos;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hash of its type's definition that a ROS 2 endpoint has in its user data, as {@code typehash=RIHS01_...;}. */
public final class TypeHash {
    /** Most endpoints have no user data, and never compile it. */
    private static final class Syntax {
        /** Other versions of the hash cannot be compared with this one, and zeros stand for an unknown hash. */
        static final Pattern ENTRY = Pattern.compile("(?:^|;)typehash=(RIHS01_(?!0+;)\\p{XDigit}{1,64});");
    }

    private TypeHash() {}

    public static Optional<String> announcedIn(Qos qos) {
        byte[] userData = qos.userData();
        if (userData.length == 0) {
            return Optional.empty();
        }
        Matcher entry = Syntax.ENTRY.matcher(new String(userData, StandardCharsets.ISO_8859_1));
        return entry.find() ? Optional.of(entry.group(1)) : Optional.empty();
    }

    /** Whether both announce a hash, and not the same one. */
    public static boolean differ(Qos one, Qos other) {
        return announcedIn(one)
                .flatMap(hash -> announcedIn(other).map(otherHash -> !hash.equalsIgnoreCase(otherHash)))
                .orElse(false);
    }

    /** Whether their hashes keep two endpoints from matching. Either can waive that for both. */
    public static boolean conflict(Qos one, Qos other) {
        return !one.ignoreTypeHash() && !other.ignoreTypeHash() && differ(one, other);
    }
}
