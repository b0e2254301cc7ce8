package dev.gyre.internal.typegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedFilesTest {
    private final Workspace files;

    SavedFilesTest(@TempDir Path root) {
        files = new Workspace(root);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.idl           | //  | `#ifndef A~#define A~struct S {~ @default("x") string s;~};~#endif~`
            robot/srv/S.srv | `#` | int32 a 1~string B=x~---~string s "x"~
            """)
    void filesAsPeopleSaveThemCompileLikeCleanOnes(String name, String comment, String lines) throws IOException {
        String clean = lines.replace('~', '\n');
        String expected = files.java(name, clean);
        for (String saved : List.of(
                clean.replace("\n", "\r\n"),
                clean.replace('\n', '\r'),
                "\uFEFF" + clean,
                clean.replace(' ', '\t'),
                clean.replace("\n", " \t\n\n"),
                clean.replace("\n", " " + comment + " Größe 漢字 \uD83D\uDE00 it's \"\n"),
                clean.strip())) {
            assertThat(files.java(name, saved)).as(saved).isEqualTo(expected);
        }
    }

    @Test
    void otherEncodingsAreHarmlessInCommentsAndRefusedElsewhere() throws IOException {
        List<Path> file = List.of(files.root().resolve("a.idl"));
        Files.writeString(file.get(0), "// Größe\nconst long X = 1;", StandardCharsets.ISO_8859_1);
        assertThat(Sources.read(file, List.of()).constants()).hasSize(1);

        Files.writeString(file.get(0), "const string X = \"Größe\";", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> Sources.read(file, List.of()))
                .hasMessageContainingAll(":1:18:", "save the file as UTF-8");

        Files.writeString(file.get(0), "const long X = 1;", StandardCharsets.UTF_16);
        assertThatThrownBy(() -> Sources.read(file, List.of())).hasMessageContaining("save it as UTF-8");
    }
}
