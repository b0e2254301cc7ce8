package dev.gyre.internal.ros2.names;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules for each kind of name. A refusal gives the first position that breaks one, counted from 0 as in ROS. */
final class NameRules {
    private static final Rule NOT_EMPTY = new Rule("\\A\\z", "it must not be empty");
    private static final Rule ABSOLUTE = new Rule("^[^/]", "it must start with '/'");
    private static final Rule NO_LEADING_DIGIT = new Rule("(?<=^|/)\\d", "no part may start with a digit");
    private static final Rule NO_EMPTY_PART = new Rule("(?<=/)/", "it must not contain '//'");
    private static final Rule NO_FINAL_SLASH = new Rule("/\\z", "it must not end with '/'");
    private static final Rule NO_FINAL_SLASH_BUT_ROOT = new Rule("(?<!^)/\\z", NO_FINAL_SLASH.text);
    private static final Rule PATH_CHARACTERS =
            new Rule("[^\\w/]", "only ASCII letters, digits, '_' and '/' are allowed");

    static final NameRules NODE = new NameRules(
            "node name",
            255,
            NOT_EMPTY,
            new Rule("\\W", "only ASCII letters, digits and '_' are allowed"),
            new Rule("^\\d", "it must not start with a digit"));

    static final NameRules NAMESPACE = path("namespace", 245, NO_FINAL_SLASH_BUT_ROOT);
    static final NameRules ENCLAVE = path("enclave", 255, NO_FINAL_SLASH_BUT_ROOT);

    /** A topic or a service after expansion. */
    static final NameRules FULL = path("full name", 247, NO_FINAL_SLASH);

    /** A topic or a service as a program or a remapping rule writes it. Only its expansion is limited in length. */
    static final NameRules UNEXPANDED = new NameRules(
            "name",
            Integer.MAX_VALUE,
            NOT_EMPTY,
            new Rule(
                    "[^\\w/~{}]",
                    "only ASCII letters, digits, '_', '/', a leading '~' and {substitutions} are allowed"),
            new Rule("(?<!^)~", "'~' may only come first"),
            new Rule("(?<=^~)[^/]", "'~' must be followed by '/'"),
            new Rule("\\{(?!\\w*})|(?<!\\{\\w{0,255})}", "braces must come in pairs around one word"),
            new Rule("\\{(?!(node|ns|namespace)})", "the only substitutions are {node}, {ns} and {namespace}"),
            NO_LEADING_DIGIT,
            NO_EMPTY_PART,
            NO_FINAL_SLASH);

    private record Rule(Pattern offence, String text) {
        Rule(String offence, String text) {
            this(Pattern.compile(offence), text);
        }
    }

    private record Breach(int position, String rule) {}

    private final String kind;
    private final int maxLength;
    private final List<Rule> rules;

    private NameRules(String kind, int maxLength, Rule... rules) {
        this.kind = kind;
        this.maxLength = maxLength;
        this.rules = List.of(rules);
    }

    private static NameRules path(String kind, int maxLength, Rule ending) {
        return new NameRules(
                kind, maxLength, NOT_EMPTY, ABSOLUTE, PATH_CHARACTERS, NO_LEADING_DIGIT, NO_EMPTY_PART, ending);
    }

    void check(String name) {
        List<Breach> breaches = new ArrayList<>();
        for (Rule rule : rules) {
            Matcher offence = rule.offence.matcher(name);
            if (offence.find()) {
                breaches.add(new Breach(offence.start(), rule.text));
            }
        }
        if (name.length() > maxLength) {
            breaches.add(new Breach(maxLength, "it may have at most " + maxLength + " characters"));
        }
        if (!breaches.isEmpty()) {
            breaches.sort(Comparator.comparingInt(Breach::position));
            Breach first = breaches.getFirst();
            throw Refusals.refusal(
                    "Invalid %s '%s' at position %d: %s".formatted(kind, name, first.position, first.rule));
        }
    }
}
