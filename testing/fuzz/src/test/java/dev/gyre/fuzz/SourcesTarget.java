package dev.gyre.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.internal.dynamic.TreeType;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.java.JavaGenerator;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.ros.Library;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** IDL and ROS's interface files. An input is a byte that chooses the language, and then the file. */
final class SourcesTarget implements Target {
    private static final List<String> FILES =
            List.of("/in/input.idl", "/in/p/msg/Input.msg", "/in/p/srv/Input.srv", "/in/p/action/Input.action");

    private static final List<String> IDL = List.of("""
            #ifndef GUARD
            #define GUARD
            #include "other.idl"
            #pragma once
            #define SIZE (3 * 2)
            #if !defined(SIZE)
            #error no size
            #elif 1
            struct A { Other other[SIZE]; }; // a comment
            #else
            #undef SIZE
            #endif
            #endif
            """, """
            module m { const long N = (1 << 4 | 0x3) % 7 - ~2 ^ 010 & 9 >> 1; /* a comment */
              const double D = -1.5e3 / 2.; const char C = '\\x41'; const boolean B = TRUE;
              const wstring W = L"a\\u00e9" L"\\n"; const string<::m::N * N> S = "\\101"; };
            """, """
            enum E { A, @default_literal B, @value(7) C, D }; const E X = B;
            @bit_bound(16) bitmask F { G, @position(15) H };
            struct S { @default(C) E e; @default(G | H) F f; @default(value=1.0 / 4) float x; };
            """, """
            struct S; typedef sequence<sequence<string<8>, 2>> T, U[2][3];
            @extensibility(APPENDABLE) struct S { @key unsigned long long id; @optional T t; };
            @appendable struct R : S { wstring<4> w; U u; };
            """, """
            @mutable @autoid(HASH) struct M { @id(9) @key string a; @hashid("x") int8 b; @must_understand octet c; };
            @final @nested struct N { @key M m; @verbatim(language="comment", text="x") @default("(1, 2)") short s[2]; };
            """, """
            enum E { A, B }; union U switch (E) { case A: case B: string s; };
            @mutable union V switch (char) { case 'a': @id(4) U u; default: double d[2]; };
            union W switch (boolean) { case TRUE: V v; }; union X switch (uint64) { case 1: W w; };
            """, """
            module m { typedef struct { long p; short q; } H; enum E { A = 1, B = A + 2 }; //@BitBound(8)
            struct S { H h; long id; //@ID 20
            }; //@Extensibility MUTABLE_EXTENSIBILITY
            #pragma keylist S h.q id
            #pragma DCPS_DATA_KEY "m::H p"
            @annotation a { long v; }; interface I { void f(); }; @a(v=1) @data_representation(XCDR2) struct T {}; };
            """, """
            bitset A { bitfield<3> a; bitfield<2>; }; bitset B : A { bitfield<9, short> b, c; };
            union U; struct N { @key wchar w; map<string, N, 2> m; @optional N n; U u[2]; p::msg::Other o; };
            union U switch (wchar) { case L'a': N n; default: sequence<B> b; };
            """);

    private static final List<String> MESSAGES = List.of(
            "int8 LOW=-1 # a comment\nstring NAME=\"a#b\"\nfloat32 x 1.5\nbool on true\nchar c 0x41\nbyte b\n",
            "int32[3] a [1, 2, 3]\nstring<=5[<=2] s [\"a\", 'b']\nwstring w \"\\\"\"\nfloat64[] d [1e3]\nuint64 u\n",
            "MSG: q/Whole\nPart[] parts\n" + "=".repeat(80) + "\nMSG: q/Part\nint8 a\n",
            "std_msgs/Header header\nOther[] others\np/Other[2] pair\nbuiltin_interfaces/Time time\n");

    private final Path archive = Files.createTempDirectory("gyre-fuzz").resolve("sources.zip");

    /** Held in memory, where no {@code #include} can reach a real file. */
    private final FileSystem files = FileSystems.newFileSystem(archive, Map.of("create", true, "noCompression", true));

    SourcesTarget() throws IOException {
        for (String file : FILES) {
            Files.createDirectories(files.getPath(file).getParent());
        }
        Files.writeString(files.getPath("/in/other.idl"), "struct Other { long x; };");
        Files.writeString(files.getPath("/in/p/msg/Other.msg"), "int32 x");
    }

    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        IDL.stream().map(text -> "\0" + text),
                        MESSAGES.stream().map(text -> "\1" + text),
                        Stream.of("\2int8 A=1\nOther a\n---\nbool b\n", "\3int8 goal\n---\n---\nstring feedback\n"))
                .flatMap(texts -> texts)
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    public boolean run(byte[] input) throws IOException {
        if (input.length == 0) {
            return false;
        }
        Path file = files.getPath(FILES.get(Math.floorMod(input[0], FILES.size())));
        Files.write(file, Arrays.copyOfRange(input, 1, input.length));
        Path generated = Files.createDirectory(files.getPath("/out"));
        try {
            Model model = Sources.read(List.of(file), List.of(files.getPath("/in")), Library.CLASS_PATH);
            model.types().stream().filter(Aggregate.class::isInstance).forEach(type -> TreeType.of((Aggregate) type));
            JavaGenerator.generate(model, "app", generated);
            return true;
        } catch (SourceException e) {
            return false;
        } finally {
            Files.delete(file);
            try (Stream<Path> tree = Files.walk(generated)) {
                for (Path path : tree.toList().reversed()) {
                    Files.delete(path);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        files.close();
        PathUtils.deleteDirectory(archive.getParent());
    }
}
