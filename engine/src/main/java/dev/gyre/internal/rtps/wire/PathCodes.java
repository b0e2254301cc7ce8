package dev.gyre.internal.rtps.wire;

import dev.gyre.DataPath;

/** The numbers that stand for paths on the wire. Releases must agree on them, so a number is never changed or reused. */
public final class PathCodes {
    private static final DataPath[] PATHS = DataPath.values();

    private PathCodes() {}

    public static int codeOf(DataPath path) {
        return switch (path) {
            case PENDING -> 0;
            case SHARED_MEMORY -> 1;
            case UDP_TURNED_OFF -> 2;
            case UDP_OTHER_VENDOR -> 3;
            case UDP_OTHER_HOST -> 4;
            case UDP_OTHER_USER -> 5;
            case UDP_OTHER_CONTAINER -> 6;
            case UDP_OTHER_VERSION -> 7;
            case UDP_NO_SPACE -> 8;
            case UDP_UNAVAILABLE -> 9;
            case UDP_NO_DESCRIPTORS -> 10;
        };
    }

    /** An unknown code is a later release's reason for using UDP. It allocates nothing. */
    public static DataPath pathOf(int code) {
        for (DataPath path : PATHS) {
            if (codeOf(path) == code) {
                return path;
            }
        }
        return DataPath.UDP_UNAVAILABLE;
    }
}
