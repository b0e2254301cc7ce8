package dev.gyre.internal.typegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.internal.typegen.java.JavaGenerator;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.ros.Library;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryTest {
    private Workspace files;
    private Path jar;
    private Path grip;

    @BeforeEach
    void makeALibrary(@TempDir Path root) throws IOException {
        files = new Workspace(root);
        files.write("elsewhere/parts/msg/Force.msg", "float64[<=3] newtons");
        Model parts = files.read("elsewhere/parts/msg/Finger.msg", "Force force");
        jar = root.resolve("parts.jar");
        try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            Library.write(parts.definitions(), JavaGenerator.classNames(parts, "vendor"), zip.getPath("/"));
        }
        grip = files.write("robot/msg/Grip.msg", "parts/Finger[] fingers");
    }

    @Test
    void aMessageUsesTheLibrarysClasses() throws IOException {
        assertThat(generate(grip))
                .singleElement()
                .satisfies(file -> assertThat(file).content().contains("import vendor.parts.msg.Finger;"));
    }

    @Test
    void aCopyWithTheSameFieldsChangesNothing() throws IOException {
        files.write("include/parts/msg/Finger.msg", "# Spelled another way.\nparts/Force  force\n");
        assertThat(generate(grip)).hasSize(1);
    }

    @Test
    void aCopyWithOtherFieldsIsGeneratedWithAllThatHoldsIt() throws IOException {
        files.write("include/parts/msg/Force.msg", "float64[<=4] newtons");
        assertThat(generate(grip)).map(Path::getFileName).hasToString("[Force.java, Finger.java, Grip.java]");
    }

    @Test
    void aFileThatIsGivenIsGenerated() throws IOException {
        Path finger = files.write("mine/parts/msg/Finger.msg", "Force force");
        assertThat(generate(grip, finger)).map(Path::getFileName).hasToString("[Finger.java, Grip.java]");
    }

    @Test
    void whatIsNotALibraryIsRefused() {
        assertThatThrownBy(() -> Library.of(List.of(grip)))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining("Grip.msg: cannot be read as a jar");
    }

    private List<Path> generate(Path... sources) throws IOException {
        Model model =
                Sources.read(List.of(sources), List.of(files.root().resolve("include")), Library.of(List.of(jar)));
        return JavaGenerator.generate(model, "app", files.root().resolve("out"));
    }
}
