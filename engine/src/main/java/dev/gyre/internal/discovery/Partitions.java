package dev.gyre.internal.discovery;

/** Matches partition names, which may be patterns as in POSIX {@code fnmatch}. It never backtracks exponentially. */
final class Partitions {
    private static final int NO_MATCH = -1;

    private Partitions() {}

    /** Two patterns never match each other, DDS 1.4 section 2.2.3.13. */
    static boolean match(String a, String b) {
        if (isPattern(a)) {
            return !isPattern(b) && matchPattern(a, b);
        }
        return isPattern(b) ? matchPattern(b, a) : a.equals(b);
    }

    private static boolean isPattern(String name) {
        return name.indexOf('*') >= 0 || name.indexOf('?') >= 0 || name.indexOf('[') >= 0;
    }

    private static boolean matchPattern(String patternText, String nameText) {
        int[] pattern = patternText.codePoints().toArray();
        int[] name = nameText.codePoints().toArray();
        int afterStar = NO_MATCH;
        int swallowed = 0;
        int p = 0;
        int n = 0;
        while (n < name.length || p < pattern.length) {
            if (p < pattern.length && pattern[p] == '*') {
                afterStar = ++p;
                swallowed = n;
                continue;
            }
            int next = p < pattern.length && n < name.length ? matchOne(pattern, p, name[n]) : NO_MATCH;
            if (next != NO_MATCH) {
                p = next;
                n++;
            } else if (afterStar != NO_MATCH && swallowed < name.length) {
                p = afterStar;
                n = ++swallowed;
            } else {
                return false;
            }
        }
        return true;
    }

    /** Where the pattern goes on if its element at an index matches a character. */
    private static int matchOne(int[] pattern, int index, int character) {
        if (pattern[index] == '[') {
            return matchBracket(pattern, index, character);
        }
        int literal = pattern[index] == '\\' && index + 1 < pattern.length ? index + 1 : index;
        return pattern[index] == '?' || pattern[literal] == character ? literal + 1 : NO_MATCH;
    }

    private static int matchBracket(int[] pattern, int open, int character) {
        boolean isNegated = open + 1 < pattern.length && pattern[open + 1] == '!';
        int first = open + (isNegated ? 2 : 1);
        boolean isMember = false;
        int i = first;
        while (i < pattern.length && (i == first || pattern[i] != ']')) {
            boolean isRange = i + 2 < pattern.length && pattern[i + 1] == '-' && pattern[i + 2] != ']';
            isMember |= character >= pattern[i] && character <= pattern[isRange ? i + 2 : i];
            i += isRange ? 3 : 1;
        }
        if (i >= pattern.length) {
            return character == '[' ? open + 1 : NO_MATCH; // A bracket that is never closed is a plain character.
        }
        return isMember != isNegated ? i + 1 : NO_MATCH;
    }
}
