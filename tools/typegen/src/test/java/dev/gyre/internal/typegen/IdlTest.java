package dev.gyre.internal.typegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.SourceException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdlTest {
    private final Workspace files;

    IdlTest(@TempDir Path root) {
        files = new Workspace(root);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            long               @ 1 + 2 * 3 - -4            @ 11
            long               @ (1 + 2) * 3 % 5           @ 4
            long               @ 1 | 6 ^ 3 & 2 << 1 >> 1   @ 5
            long               @ -7 / 2                    @ -3
            long               @ 010 + 0x10 + m::TEN       @ 34
            short              @ ~5                        @ -6
            octet              @ ~5                        @ 250
            unsigned long long @ (1 << 63) - 1 + (1 << 63) @ 18446744073709551615
            double             @ 1.5e1 / 2 + .5            @ 8.0
            char               @ '\\x41'                   @ A
            string             @ "a\\142" "\\u0063"        @ abc
            boolean            @ TRUE                      @ true
            """)
    void constantsAreEvaluated(String type, String expression, String value) {
        Model model =
                files.read("a.idl", "module m { const long TEN = 10; }; const %s X = %s;".formatted(type, expression));
        assertThat(model.constants().get(1).value()).hasToString(value);
    }

    @Test
    void namesResolveFromTheInnermostModuleOutward() {
        Aggregate type = files.read("a.idl", """
                typedef short T;
                module a { typedef float T[2]; struct S; };
                module a { module b { struct S { T inner[3]; ::T outer; sequence<sequence<string<4>, 1 + 1>> _struct; }; }; };
                """).find("a::b::S").orElseThrow();
        assertThat(type.members())
                .map(member -> member.type() + " " + member.name())
                .containsExactly("float[3][2] inner", "int16 outer", "sequence<sequence<string<4>, 2>> struct");
    }

    @Test
    void idsContinueFromTheLastOneAndFromTheBase() {
        Aggregate type = files.read("a.idl", """
                @extensibility(MUTABLE) struct A { long a; @id(10) long b; };
                struct B : A { long c, d; @hashid long color; };
                """).find("B").orElseThrow();
        assertThat(type.members()).map(Member::id).containsExactly(0, 10, 11, 12, 0x0fa5dd70);
        assertThat(type.extensibility()).isEqualTo(Aggregate.Extensibility.MUTABLE);
    }

    @Test
    void includesGuardsAndMacrosAreObeyed() {
        files.write("include/lib/base.idl", """
                #ifndef BASE_IDL // guard
                #define BASE_IDL
                #define SIZE (2 + \\
                              1) /* three */
                struct Base { long x; };
                #endif /* BASE_IDL */
                """);
        files.write("beside.idl", "#pragma once\n#include <lib/base.idl>\n");
        Model model = files.read("a.idl", """
                #include "lib/base.idl"
                  #  include "beside.idl"
                #if 0
                isn't IDL
                #elif !defined(BASE_IDL)
                #error unguarded
                #else
                struct S { Base bases[SIZE]; };
                #endif
                """);
        assertThat(model.find("S").orElseThrow().members().get(0).type()).hasToString("Base[3]");
    }

    @Test
    void filesThatRosGeneratedMayRepeatATypedef() {
        for (String name : List.of("Pose", "Twist")) {
            files.write(name + ".idl", """
                    module geometry_msgs { module msg {
                      typedef double double__36[36];
                      @verbatim (language="comment", text="Row-major." "\\n" "*/")
                      struct %s { double__36 covariance; };
                    }; };
                    """.formatted(name));
        }
        Model model = files.read("Odometry.idl", "#include \"Pose.idl\"\n#include \"Twist.idl\"");
        assertThat(model.find("geometry_msgs::msg::Twist")
                        .orElseThrow()
                        .members()
                        .get(0)
                        .type())
                .hasToString("double[36]");
    }

    @Test
    void rosWritesTheDefaultsOfCollectionsAsTuples() {
        Aggregate type = files.read("a.idl", """
                struct S {
                  @default (value="(False, True)") boolean flags[2];
                  @default (value="(1.125, -1e-05)") sequence<double, 3> reals;
                  @default (value="(-7,)") sequence<int8> one;
                  @default (value="()") sequence<int8> none;
                  @default (value="('', 'a, #b', \\"it's\\")") sequence<string> texts;
                };
                """).find("S").orElseThrow();
        assertThat(type.members())
                .map(Member::defaults)
                .containsExactly(
                        List.of(false, true),
                        List.of(1.125, -1e-5),
                        List.of(BigInteger.valueOf(-7)),
                        List.of(),
                        List.of("", "a, #b", "it's"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"struct X { long a[N]; };", "enum X { @value(N) A };", "const long X = N;"})
    void anIncludedFileMustMeanTheSameToAllThatIncludeIt(String shared) {
        files.write("shared.idl", shared);
        List<Path> both = List.of(
                files.write("one.idl", "#define N 1\n#include \"shared.idl\""),
                files.write("two.idl", "#define N 2\n#include \"shared.idl\""));
        assertThatThrownBy(() -> Sources.read(both, List.of()))
                .hasMessageContainingAll("shared.idl:1:", "'X' differs between the files that include it");
    }

    @Test
    void twoFilesMayIncludeAThirdButNotDeclareTheSameName() {
        files.write("base.idl", "struct Base { long x; };");
        files.write("one.idl", "#include \"base.idl\"\nstruct One { Base base; };");
        files.write("two.idl", "#include \"./base.idl\"\nstruct Two { Base base; };");
        assertThat(Sources.read(List.of(files.root()), List.of()).types()).hasToString("[Base, One, Two]");

        files.write("zero.idl", "struct One { long x; };");
        assertThatThrownBy(() -> Sources.read(List.of(files.root()), List.of()))
                .hasMessageContainingAll("zero.idl:1:8: 'One' is already declared at", "one.idl:2:8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            struct S { long x };                            | 19 | expected ';' but found '}'
            struct S { long x; }                            | 0  | expected ';' but found the end of the file
            struct S { Missing x; };                        | 12 | 'Missing' is not declared
            struct S { long x; short x; };                  | 26 | there is already a member named 'x'
            struct S { @id(1) long x; @id(1) long y; };     | 39 | the id 1 already belongs to 'x'
            struct S { long x[0]; };                        | 19 | 0 is out of range for a size
            struct S { octet x[65536][65536]; };            | 18 | a value of this type takes more than
            struct S { @default(300) octet x; };            | 21 | 300 is out of range for octet
            struct S { @default("abc") string<2> x; };      | 21 | the text has length 3, but at most 2
            struct S { @default("(1, 300)") octet x[2]; };  | 26 | 300 is out of range for octet
            struct S { @default("(1,)") octet x[2]; };      | 22 | the default has 1 elements
            struct S { @default("1") octet x[1]; };         | 21 | the default of a collection is written
            struct S { @default("(1,)") long x[1][1]; };    | 34 | @default is not supported on a member of type
            typedef long T; typedef short T;                | 31 | 'T' is already declared
            struct S { @key @optional long x; };            | 12 | an @optional member can be neither
            struct S { long größe; };                       | 19 | expected ';' but found the character U+00F6
            struct A {}; @mutable struct S : A {};          | 34 | a struct must have the extensibility of its base
            @final @mutable struct S {};                    | 8  | a type has only one extensibility
            union U switch (long) { case 1: case 1: long x; }; | 33 | the label 1 is used twice
            union U switch (float) { case 1: long x; };     | 17 | a union cannot switch on float
            enum E { A, @value(0) B };                      | 23 | 'B' has the same value as 'A'
            bitmask E { A = 1 };                            | 17 | '=' is not IDL here: write @position
            enum E { @value(1) A = 1 };                     | 20 | the literal has both
            const long X = 1 / (2 - 2);                     | 18 | division by zero
            const long X = 1.5;                             | 16 | 1.5 is not a value of type int32
            const long X = 1 << 64;                         | 18 | 64 is out of range for a shift
            /* open                                         | 1  | the comment is never closed
            `#ifdef X`                                      | 1  | this has no #endif
            `#include "nowhere.idl"`                        | 1  | cannot find nowhere.idl
            valuetype V {};                                 | 1  | 'valuetype' is not supported
            interface I {}; struct S { I i; };              | 28 | 'I' is an interface
            struct { long x; };                             | 1  | the struct needs a name
            bitset B { bitfield<60> a; bitfield<5>; };      | 28 | a bitset has at most 64 bits
            bitset B { bitfield<9, octet> a; };             | 24 | a bitfield of 9 bits cannot be of type octet
            bitset B { bitfield<1> a, a; };                 | 27 | there is already a bitfield named 'a'
            struct S { map<float, long> x; };               | 16 | the keys of a map cannot be of type float
            struct S { @key map<long, long> x; };           | 33 | a key cannot hold a map
            typedef fixed<5, 2> F;                          | 9  | 'fixed' is not supported
            struct S { any x; };                            | 12 | 'any' is not supported
            struct S { S x[2]; };                           | 14 | the default value of S holds another without end
            union U switch (long) { default: U u; };        | 36 | the default value of U holds another without end
            struct S { @key sequence<S> x; };               | 29 | a key cannot hold S
            struct T; struct S { sequence<T> x; };          | 31 | 'T' is declared but never defined
            struct T; struct S : T {};                      | 22 | 'T' is not a struct that has been defined
            struct S { struct T { long x; } t; };           | 12 | 'struct' is not supported here
            struct S { @non_serialized long x; };           | 12 | @non_serialized is not supported on a member
            @key struct S {};                               | 1  | @key is not supported on a struct or union
            struct S { //@key                               | 12 | //@key must follow the declaration
            struct S { @owner long x; };                    | 12 | @owner is not supported on a member
            struct S { @id(1) @id(2) long x; };             | 19 | @id is given twice
            @data_representation(XML) struct S {};          | 1  | @data_representation must allow
            `#pragma keylist S x`                           | 1  | the pragma names 'S', which is not a struct
            `#pragma cats S x`                              | 1  | #pragma cats is not supported
            `#define F(x) x`                                | 1  | macros with parameters are not supported
            """)
    void aMistakeHasAPlaceAndACause(String idl, int column, String cause) {
        String place = column == 0 ? "3:1" : "2:" + column;
        assertThatThrownBy(() -> files.read("a.idl", "// line one\n" + idl))
                .isInstanceOf(SourceException.class)
                .hasMessageStartingWith(files.root().resolve("a.idl") + ":" + place + ": " + cause);
    }
}
