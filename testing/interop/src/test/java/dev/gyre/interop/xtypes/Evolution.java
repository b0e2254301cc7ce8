package dev.gyre.interop.xtypes;

import java.util.List;
import java.util.Map;

/**
 * Two versions of a type {@code T}, one in Gyre and one in Cyclone DDS, which relays what it reads.
 *
 * @param in whether Cyclone's reader matches Gyre's writer
 * @param out whether Gyre's reader matches Cyclone's writer
 * @param back what Gyre reads after it has written {@code sent}, if both match
 */
record Evolution(
        String name, String gyre, String cyclone, boolean in, boolean out, Map<String, Object> sent, String back) {
    private static final String POINT = "@final struct P { double x; uint8 y; };";
    private static final String SIGNAL = "@appendable struct S { long a; };";
    private static final String COLOUR = "@final enum E { A, B };";
    private static final String CHOICE = "@final union U switch (long) { case 1: long a; case 2: string b; };";

    static final List<Evolution> ALL = List.of(
            same(
                    "same",
                    COLOUR + POINT + CHOICE + "@final struct T { P p; E e; U u; int8 i; };",
                    Map.of("p", Map.of("x", 1.5, "y", 200), "e", "B", "u", Map.of("b", "x"), "i", -3),
                    "{p={x=1.5, y=200}, e=B, u={discriminator=2, b=x}, i=-3}"),
            both(
                    "appended",
                    "@appendable struct T { long a; string b; };",
                    "@appendable struct T { long a; };",
                    Map.of("a", 1, "b", "lost"),
                    "{a=1, b=}"),
            both(
                    "truncated",
                    "@appendable struct T { long a; };",
                    "@appendable struct T { long a; double b; };",
                    Map.of("a", 2),
                    "{a=2}"),
            both(
                    "appended_after_final_parts",
                    COLOUR + POINT + CHOICE
                            + "@final struct Q { P p; E e; U u; octet big[16][16]; }; @appendable struct T { long a; sequence<Q> q; long b; };",
                    COLOUR + POINT + CHOICE
                            + "@final struct Q { P p; E e; U u; octet big[16][16]; }; @appendable struct T { long a; sequence<Q> q; };",
                    Map.of("a", 3, "b", 4),
                    "{a=3, q=[], b=0}"),
            both(
                    "nested_appended",
                    "@appendable struct S { long a; long b; }; @final struct T { sequence<S> s; long z; };",
                    SIGNAL + "@final struct T { sequence<S> s; long z; };",
                    Map.of("s", List.of(Map.of("a", 1, "b", 2)), "z", 9),
                    "{s=[{a=1, b=0}], z=9}"),
            both(
                    "reordered",
                    "@mutable struct T { @id(1) long a; @id(2) string b; @id(3) short c; };",
                    "@mutable struct T { @id(4) double d; @id(2) string b; @id(1) long a; };",
                    Map.of("a", 1, "b", "kept", "c", 3),
                    "{a=1, b=kept, c=0}"),
            both(
                    "inherited",
                    "@appendable struct B { long a; }; @appendable struct T : B { long b; };",
                    "@appendable struct T { long a; long b; };",
                    Map.of("a", 1, "b", 2),
                    "{a=1, b=2}"),
            both(
                    "aliased",
                    "typedef long N; @final struct T { N a; };",
                    "@final struct T { long a; };",
                    Map.of("a", 5),
                    "{a=5}"),
            both(
                    "bounds",
                    "@final struct T { string<4> a; sequence<long, 2> b; };",
                    "@final struct T { string a; sequence<long> b; };",
                    Map.of("a", "four", "b", List.of(1, 2)),
                    "{a=four, b=[1, 2]}"),
            both(
                    "grown_enum",
                    "@appendable enum E { A, B, C }; @final struct T { E e; };",
                    "@appendable enum E { A, B }; @final struct T { E e; };",
                    Map.of("e", "B"),
                    "{e=B}"),
            both(
                    "bitmask",
                    "@final bitmask M { X, Y }; @final struct T { M m; };",
                    "@final struct T { unsigned long m; };",
                    Map.of("m", 3),
                    "{m=3}"),
            both(
                    "grown_union",
                    "@appendable union U switch (long) { case 1: long a; case 2: string b; }; @final struct T { U u; };",
                    "@appendable union U switch (long) { case 1: long a; }; @final struct T { U u; };",
                    Map.of("u", Map.of("a", 7)),
                    "{u={discriminator=1, a=7}}"),
            neither("retyped", "@final struct T { long a; };", "@final struct T { float a; };"),
            neither("renamed", "@appendable struct T { long a; };", "@appendable struct T { long b; };"),
            neither("final_grown", "@final struct T { long a; long b; };", "@final struct T { long a; };"),
            neither("extensibility", "@mutable struct T { long a; };", "@appendable struct T { long a; };"),
            neither(
                    "moved",
                    "@appendable struct T { @id(1) long a; @id(2) long b; };",
                    "@appendable struct T { @id(2) long b; @id(1) long a; };"),
            neither("optional", "@appendable struct T { @optional long a; };", "@appendable struct T { long a; };"),
            neither(
                    "must_understand",
                    "@mutable struct T { long a; @must_understand long b; };",
                    "@mutable struct T { long a; };"),
            neither(
                    "lost_key",
                    "@mutable struct T { @key long a; @key long b; };",
                    "@mutable struct T { @key long a; };"),
            neither("disjoint", "@mutable struct T { @id(1) long a; };", "@mutable struct T { @id(2) long b; };"),
            neither("dimensions", "@final struct T { long a[2][3]; };", "@final struct T { long a[3][2]; };"),
            neither(
                    "final_enum",
                    "@final enum E { A, B, C }; @final struct T { E e; };",
                    COLOUR + "@final struct T { E e; };"),
            neither(
                    "final_part_bound",
                    "@final struct Q { string<4> a; }; @final struct T { Q q; };",
                    "@final struct Q { string a; }; @final struct T { Q q; };"),
            neither(
                    "final_part_alias",
                    "typedef long N; @final struct Q { N a; }; @final struct T { Q q; };",
                    "@final struct Q { long a; }; @final struct T { Q q; };"),
            neither(
                    "final_part_nested",
                    "@final @nested struct Q { long a; }; @final struct T { Q q; };",
                    "@final struct Q { long a; }; @final struct T { Q q; };"),
            neither(
                    "final_union",
                    CHOICE + "@final struct T { U u; };",
                    "@final union U switch (long) { case 1: long a; }; @final struct T { U u; };"),
            new Evolution(
                    "key_bound",
                    "@final struct T { @key string<4> a; };",
                    "@final struct T { @key string<8> a; };",
                    true,
                    false,
                    Map.of(),
                    ""));

    private static Evolution same(String name, String idl, Map<String, Object> sent, String back) {
        return both(name, idl, idl, sent, back);
    }

    private static Evolution both(String name, String gyre, String cyclone, Map<String, Object> sent, String back) {
        return new Evolution(name, gyre, cyclone, true, true, sent, back);
    }

    private static Evolution neither(String name, String gyre, String cyclone) {
        return new Evolution(name, gyre, cyclone, false, false, Map.of(), "");
    }

    /** The two versions lie in different modules, so that no pair can match by its name. */
    String inModule(String prefix, String idl) {
        return "module " + prefix + name + " { " + idl + " };\n";
    }
}
