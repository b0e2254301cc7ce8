package dev.gyre.ros2.tf2;

/** Compares frames' names without making strings. A leading slash, which ROS 1 wrote, is no part of a name. */
final class FrameNames {
    static final int MAX_LENGTH = 1024;

    private FrameNames() {}

    static String plain(CharSequence name) {
        return name.toString().substring(start(name));
    }

    static boolean isValid(CharSequence name) {
        int start = start(name);
        return name.length() > start && name.length() - start <= MAX_LENGTH;
    }

    static int hash(CharSequence name) {
        int start = start(name);
        if (start == 0 && name instanceof String string) {
            return string.hashCode();
        }
        int hash = 0;
        for (int i = start; i < name.length(); i++) {
            hash = 31 * hash + name.charAt(i);
        }
        return hash;
    }

    static boolean areSame(CharSequence one, CharSequence other) {
        int oneStart = start(one);
        int otherStart = start(other);
        if (oneStart == otherStart && one instanceof String string) {
            return string.contentEquals(other);
        }
        int length = one.length() - oneStart;
        boolean isSame = length == other.length() - otherStart;
        for (int i = 0; isSame && i < length; i++) {
            isSame = one.charAt(oneStart + i) == other.charAt(otherStart + i);
        }
        return isSame;
    }

    private static int start(CharSequence name) {
        int start = 0;
        while (start < name.length() && name.charAt(start) == '/') {
            start++;
        }
        return start;
    }
}
