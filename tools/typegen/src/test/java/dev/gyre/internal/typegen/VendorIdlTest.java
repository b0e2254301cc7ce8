package dev.gyre.internal.typegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.ros.Library;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** IDL in the forms that OpenSplice, OpenDDS, RTI and XTypes 1.0 gave it. In a table, a tilde is a line break. */
class VendorIdlTest {
    private final Workspace files;

    VendorIdlTest(@TempDir Path root) {
        files = new Workspace(root);
    }

    private Model read(String idl) {
        return files.read("a.idl", idl.replace('~', '\n'));
    }

    private Aggregate type(String name, String idl) {
        return read(idl).find(name).orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `module m { struct S { long a, b, c; };~#pragma keylist S c, a // two~};`                | a c
            `module m { struct S { long a; long b; }; };~#pragma keylist ::m::S b`                   | b
            `module m { struct S { long a; };~#pragma keylist S~};`                                  | ``
            `struct S { long a; }; module m { struct S { long a; }; };~#pragma keylist S a`          | ``
            `module m { typedef struct S { long a; } T;~#pragma keylist T a~#pragma keylist S a~};`  | a
            `module m { struct B { long a; }; struct S : B { long b; };~#pragma keylist S a b~};`    | a b
            `module m {~#pragma DCPS_DATA_KEY "m::S a"~#pragma DCPS_DATA_KEY "m::S b"~struct S { long a, b; }; };` | a b
            `struct H { long p, q; }; module m { struct S { H h; long a; };~#pragma keylist S h.q a~};` | h.q a
            module m { struct S { long a; //@key~long b; }; };                                       | a
            module m { struct S { long a; long b; //@Key the serial number~}; };                     | b
            module m { struct S { sequence<long, 2> a;~//@key~long b; }; };                          | a
            module m { struct S { @key long a; //@key~long b; //@key false~}; };                     | a
            module m { struct S { long a;~//@key long old;~long b; // @key~//@keyword~//@{~}; };     | ``
            typedef long T; module m { struct S { @key ::T a; }; };                                  | a
            """)
    void keysAreReadInEveryForm(String idl, String keys) {
        assertThat(String.join(" ", type("m::S", idl).keyPaths())).isEqualTo(keys);
    }

    @Test
    void aNestedKeyHoldsOnlyForTheStructWhosePragmaNamesIt() {
        Model model = read("""
                struct Header { long source; long serial; };
                struct A { Header header; };
                struct B { Header header; };
                #pragma keylist A header.source
                #pragma keylist B header.serial
                """);
        assertThat(model.types())
                .map(type -> ((Aggregate) type).keyPaths())
                .containsExactly(List.of(), List.of("header.source"), List.of("header.serial"));
    }

    @Test
    void annotationsOutrankAPragmaThatIsOutOfDate() {
        Model model = read("struct S { @key long renamed; };~#pragma keylist S former");
        assertThat(model.find("S").orElseThrow().keyPaths()).containsExactly("renamed");
        assertThat(model.notes()).singleElement().asString().contains("a.idl:2:1: note: the pragma is ignored");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `#pragma keylist S z`                      | S has no member 'z'
            `#pragma keylist S a.b`                    | 'a' is not a struct
            `#pragma keylist S maybe`                  | 'maybe' is @optional
            `#pragma keylist S a~#pragma keylist S v`  | another pragma gives S other keys
            `#pragma DCPS_DATA_KEY "S v[0]"`           | an element of an array cannot be a key
            `#pragma keylist`                          | needs the name of a type
            """)
    void aPragmaThatCannotBeObeyedIsRefused(String pragma, String cause) {
        assertThatThrownBy(() -> read("struct S { long a; long v[2]; @optional long maybe; };~" + pragma))
                .isInstanceOf(SourceException.class)
                .hasMessageContainingAll("a.idl:2:1: ", cause);
    }

    @Test
    void commentsAnnotateWhatTheyFollow() {
        Model model = read("""
                enum Level { LOW, //@Value(4)
                             HIGH //@Value(9)
                }; //@BitBound(8)
                struct S { //@final
                  long a; //@key //@ID 20
                  string b; //@Optional
                            //@ID(7)
                }; //@Extensibility MUTABLE_EXTENSIBILITY
                   //@top-level false
                //@mutable
                union U switch (long) { case 1: case 2: long a; //@ID 5
                };//@Extensibility EXTENSIBLE_EXTENSIBILITY
                """);
        Enumeration level = (Enumeration) model.types().get(0);
        assertThat(level.literals()).map(Enumeration.Literal::value).containsExactly(4L, 9L);
        assertThat(level.holder()).isEqualTo(Primitive.UINT8);
        Aggregate struct = model.find("S").orElseThrow();
        assertThat(struct.members())
                .map(member -> member.id() + " " + member.traits())
                .containsExactly("20 [KEY]", "7 [OPTIONAL]");
        assertThat(struct.extensibility()).isEqualTo(Extensibility.MUTABLE);
        Aggregate union = model.find("U").orElseThrow();
        assertThat(union.members()).map(Member::id).containsExactly(0, 5);
        assertThat(union.extensibility()).isEqualTo(Extensibility.APPENDABLE);
        assertThat(model.notes()).anyMatch(note -> note.contains(":10:1: note: //@mutable is taken for a comment"));
    }

    @Test
    void literalsTakeValuesAsInC() {
        Enumeration type = (Enumeration) read("const long N = 2; enum E { A = -1, B, C = N << 3, D = C + 2, F };")
                .types()
                .get(0);
        assertThat(type.literals()).map(Enumeration.Literal::value).containsExactly(-1L, 0L, 16L, 18L, 19L);
    }

    @Test
    void aLiteralMayGiveAnIntegerItsValue() {
        assertThat(read("enum Bits { LOW = 1, HIGH = 0x8000 }; const unsigned short BOTH = LOW | HIGH;")
                        .constants()
                        .get(0)
                        .value())
                .hasToString("32769");
    }

    @Test
    void aTypedefMayDeclareItsType() {
        Model model = read("""
                typedef enum Tint { RED } Color;
                @mutable typedef union U switch (Color) { case RED: long a; } One, Two[2];
                typedef struct { One one; Two two; } S;
                """);
        assertThat(model.types()).hasToString("[Tint, U, S]");
        assertThat(model.find("U").orElseThrow().extensibility()).isEqualTo(Extensibility.MUTABLE);
        assertThat(model.find("S").orElseThrow().members()).map(Member::type).hasToString("[U, U[2]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            @data_representation(XCDR2)                                              ; XCDR2
            @data_representation(allowed_kinds = XCDR1 | XML)                        ; XCDR1
            @data_representation(XCDR1 | XCDR2)                                      ; both
            @data_representation(4)                                                  ; XCDR2
            @allowed_data_representation(XCDR)                                       ; XCDR1
            @OpenDDS::data_representation(XCDR1) @OpenDDS::data_representation(XCDR2); both
            @language_binding(FLAT_DATA)                                             ; XCDR2
            """)
    void aTypeOrItsModuleMayAllowOneRepresentation(String annotations, String only) {
        for (String idl : List.of("module m { %s struct S { long a; }; };", "%s module m { struct S { long a; }; };")) {
            assertThat(type("m::S", idl.formatted(annotations))
                            .onlyRepresentation()
                            .map(Enum::name)
                            .orElse("both"))
                    .isEqualTo(only);
        }
    }

    @Test
    void whatCannotChangeTheWireIsPassedOverWithOneNote() {
        Model model = read("""
                module tools { @annotation owner { enum Team { A, B }; string name default "}"; }; };
                @Annotation local interface Old { attribute long n; };
                exception Full { long size; };
                interface Base;
                @service interface Store : Base { struct Inner { long a; }; void put(in any a) raises (Full); };
                @tools::owner(name = "x") @Old(n = 1) struct S {
                  @unit("m") long interface;
                  @unit("s") @value(default = False) boolean module;
                };
                #pragma DCPS_DATA_TYPE "S"
                """);
        assertThat(model.types()).hasToString("[S]");
        assertThat(model.notes())
                .map(note -> note.replaceAll(".*note: | is .*", ""))
                .containsExactlyInAnyOrder(
                        "the exception Full",
                        "the interface Base",
                        "the interface Store",
                        "@tools::owner",
                        "@Old",
                        "@unit",
                        "@value on a member",
                        "#pragma DCPS_DATA_TYPE");
    }

    @Test
    void declaringAStandardAnnotationDoesNotMakeItHarmless() {
        assertThatThrownBy(() -> read("@annotation non_serialized {}; struct S { @non_serialized long a; };"))
                .hasMessageContaining("@non_serialized is not supported");
    }

    @Test
    void theDefaultExtensibilityYieldsToAnnotationsAndBases() {
        Path file = files.write(
                "a.idl",
                "struct A {}; union U switch (long) { case 1: long a; }; @final struct B {}; struct C : B {};");
        assertThat(Sources.read(List.of(file), List.of(), Library.EMPTY, Extensibility.parse("appendable"))
                        .types())
                .map(type -> ((Aggregate) type).extensibility())
                .hasToString("[APPENDABLE, APPENDABLE, FINAL, FINAL]");
        assertThatThrownBy(() -> Extensibility.parse("unspecified"))
                .hasMessageContaining("must be final, appendable or mutable");
    }
}
