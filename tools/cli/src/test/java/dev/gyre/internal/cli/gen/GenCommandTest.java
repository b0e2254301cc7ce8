package dev.gyre.internal.cli.gen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.Jvm;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenCommandTest {
    @TempDir
    Path directory;

    private Program gen(String arguments) {
        return Program.start(
                new ProcessBuilder(Jvm.BRIEF.gyre("gen --out out " + arguments)).directory(directory.toFile()));
    }

    @Test
    void listsTheFilesThatItMade() throws IOException {
        Files.writeString(Files.createDirectory(directory.resolve("lib")).resolve("unit.idl"), "enum Unit { METRE };");
        Files.writeString(
                directory.resolve("range.idl"), "#include <unit.idl>\nmodule m { struct Range { Unit unit; }; };");
        try (Program gen = gen("--package app -I lib --json range.idl")) {
            assertThat(gen.awaitSuccess().jsonLines())
                    .map(line -> line.get("file").asText())
                    .containsExactly("out/app/Unit.java", "out/app/m/Range.java");
        }
        assertThat(directory.resolve("out/app/m/Range.java")).content().contains("package app.m;");
    }

    @Test
    void takesADefaultExtensibilityAndNotesWhatItSkips() throws IOException {
        Files.writeString(directory.resolve("tag.idl"), "struct Tag { long id; };\ninterface Store {};");
        try (Program gen = gen("-x appendable tag.idl")) {
            assertThat(gen.awaitSuccess().errors())
                    .startsWith("gyre: tag.idl:2:11: note: the interface Store is skipped");
        }
        assertThat(directory.resolve("out/idl/Tag.java")).content().contains("Extensibility.APPENDABLE");
    }

    @Test
    void aMistakeIsOneLineAndNothingIsWritten() throws IOException {
        Files.writeString(directory.resolve("bad.idl"), "struct Good { long x; };\nstruct Bad { Lost x; };");
        try (Program gen = gen("bad.idl")) {
            assertThat(gen.awaitExit()).isEqualTo(2);
            assertThat(gen.errors()).isEqualToIgnoringNewLines("gyre: bad.idl:2:14: 'Lost' is not declared");
        }
        assertThat(directory.resolve("out")).doesNotExist();
    }
}
