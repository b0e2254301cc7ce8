package dev.gyre.internal.dynamic;

import java.util.List;
import java.util.regex.Pattern;

/** How a long list is cut short for people: its last element then says how many were left out. */
public final class Abbreviation {
    public static final int MAX_ELEMENTS = 128;

    /** ROS's tools leave out the count. */
    private static final Pattern MARK = Pattern.compile("\\.\\.\\.( \\d+ more)?");

    private Abbreviation() {}

    public static String of(int omitted) {
        return "... " + omitted + " more";
    }

    static boolean wasAppliedTo(List<?> list) {
        return list.size() == MAX_ELEMENTS + 1
                && list.getLast() instanceof String last
                && MARK.matcher(last).matches();
    }
}
