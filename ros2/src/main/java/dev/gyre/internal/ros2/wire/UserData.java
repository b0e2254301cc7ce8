package dev.gyre.internal.ros2.wire;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.Stream;

/** USER_DATA as ROS uses it: {@code key=value;} pairs. */
public final class UserData {
    public static final String TYPE_HASH = "typehash";

    private UserData() {}

    /** ROS reads no pair if one is malformed, so the new one goes with the application's bytes only if those are pairs. */
    public static byte[] with(byte[] userData, String key, String value) {
        String text = new String(userData, StandardCharsets.UTF_8);
        if (!text.matches("(?:\\p{Alnum}++=[^;]*+;)*+")) {
            throw new IllegalArgumentException("In ROS, user data must be key=value; pairs");
        }
        return find(userData, key).isPresent()
                ? userData
                : (text + key + "=" + value + ";").getBytes(StandardCharsets.UTF_8);
    }

    public static Optional<String> find(byte[] userData, String key) {
        return Stream.of(new String(userData, StandardCharsets.UTF_8).split(";"))
                .filter(pair -> pair.startsWith(key + "="))
                .map(pair -> pair.substring(key.length() + 1))
                .findFirst();
    }
}
