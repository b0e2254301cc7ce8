package dev.gyre.internal.typegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.internal.typegen.model.SourceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    private final Workspace files;

    LimitsTest(@TempDir Path root) {
        files = new Workspace(root);
    }

    private static String repeat(int times, IntFunction<String> line) {
        return IntStream.range(0, times).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    private void assertRefused(String idl, String cause) {
        assertThatThrownBy(() -> files.read("a.idl", idl))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void anIncludeCycleIsSpelledOut() {
        files.write("b.idl", "#include \"a.idl\"");
        assertRefused("#include \"b.idl\"", "b.idl:1:1: include cycle: a.idl -> b.idl -> a.idl");
    }

    @Test
    void absurdNestingIsRefused() {
        assertRefused("module m {".repeat(50_000), "brackets are nested more than 64 deep");
        assertRefused("const long X = " + "(".repeat(50_000), "brackets are nested");
        assertRefused("typedef " + "sequence<".repeat(50_000), "templates are nested");
        assertRefused(
                "typedef long T0;" + repeat(100, i -> "typedef sequence<T%d> T%d;".formatted(i, i + 1)),
                "types are nested");
        assertRefused(repeat(100, i -> "#define M%d M%d".formatted(i, i + 1)) + "M0", "macros are nested");
        IntStream.range(0, 100).forEach(i -> files.write(i + ".idl", "#include \"%d.idl\"".formatted(i + 1)));
        assertRefused("#include \"0.idl\"", "includes are nested");
        IntStream.range(0, 100).forEach(i -> files.write("p/msg/M" + i + ".msg", "M%d next".formatted(i + 1)));
        assertThatThrownBy(() -> files.read("p/msg/Top.msg", "M0 first")).hasMessageContaining("types are nested");
    }

    @Test
    void whatDoublesAtEachStepIsRefused() {
        assertRefused(
                "struct S0 { long x; };" + repeat(40, i -> "struct S%d { S%d a, b; };".formatted(i + 1, i)),
                "expands to more than");
        assertRefused(
                repeat(40, i -> "#define M%d M%d M%d".formatted(i, i + 1, i + 1)) + "M0", "more than 1000000 tokens");
    }

    @Test
    void forwardDeclarationsAreNoWayAroundTheLimits() {
        String last = "struct S%d { long x; };";
        assertRefused(
                repeat(40, i -> "struct S%d; struct S%d { S%1$d a, b; };".formatted(i + 1, i)) + last.formatted(40),
                "expands to more than");
        assertRefused(
                repeat(5000, i -> "struct S%d; struct S%d { S%1$d a; };".formatted(i + 1, i)) + last.formatted(5000),
                "types are nested");
    }

    @Test
    void mapsMayBeNestedAsDeepAsOtherTypes() throws IOException {
        String maps = repeat(31, i -> "typedef map<long, T%d> T%d;".formatted(i, i + 1));
        assertThat(files.java("a.idl", "typedef long T0;" + maps + "struct S { T31 all; };"))
                .contains("class T31Entry");
    }

    @Test
    void whatJavaCouldNotCompileIsRefused() {
        assertRefused("struct S {" + repeat(1001, i -> "long m" + i + ";") + "};", "more than 1000 members");
        assertRefused("const string X = \"" + "x".repeat(70_000) + "\";", "at most 16384");
        assertRefused(" ".repeat((4 << 20) + 1), "the file is longer than");
    }

    @Test
    void aLongFlatExpressionIsFine() {
        assertThat(files.read("a.idl", "const long X = 0" + " + 1".repeat(20_000) + ";")
                        .constants()
                        .get(0)
                        .value())
                .hasToString("20000");
    }
}
