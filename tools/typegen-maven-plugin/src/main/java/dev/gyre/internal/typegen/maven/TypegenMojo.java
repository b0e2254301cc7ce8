package dev.gyre.internal.typegen.maven;

import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.java.JavaGenerator;
import dev.gyre.internal.typegen.model.SourceException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** What the goals for main and for test sources share. */
abstract class TypegenMojo extends AbstractMojo {
    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    private @Nullable MavenProject project;

    @Parameter(defaultValue = "${mojoExecution.executionId}", readonly = true)
    private String execution = "default";

    /** Files and directories to compile. The default is {@code src/main/types}, or {@code src/test/types}. */
    @Parameter
    private List<File> sources = new ArrayList<>();

    /** Where to look for included IDL files and for the ROS packages that messages use. */
    @Parameter
    private List<File> includeDirectories = new ArrayList<>();

    /** What comes before the modules' names in each Java package. */
    @Parameter
    private String packageName = "";

    /** Generates the types of one source set, and returns the directory that holds them. */
    final String generate(String sourceSet, String generatedSources)
            throws MojoExecutionException, MojoFailureException {
        List<Path> paths = sources.isEmpty()
                ? List.of(project().getBasedir().toPath().resolve(Path.of("src", sourceSet, "types")))
                : toPaths(sources);
        Path directory = Path.of(project().getBuild().getDirectory(), generatedSources, "gyre-" + execution);
        try {
            List<Path> files =
                    JavaGenerator.generate(Sources.read(paths, toPaths(includeDirectories)), packageName, directory);
            removeAllBut(Set.copyOf(files), Files.createDirectories(directory));
            getLog().info("Generated " + files.size() + " Java files in " + directory);
            return directory.toString();
        } catch (SourceException e) {
            throw new MojoFailureException(e.getMessage(), e);
        } catch (IOException e) {
            throw new MojoExecutionException("cannot write to " + directory + ": " + e, e);
        }
    }

    final MavenProject project() {
        return Objects.requireNonNull(project);
    }

    private static List<Path> toPaths(List<File> files) {
        return files.stream().map(File::toPath).toList();
    }

    /** Removes the classes of types that no longer exist. */
    private static void removeAllBut(Set<Path> current, Path directory) throws IOException {
        try (Stream<Path> tree = Files.walk(directory)) {
            for (Path file : tree.filter(path -> Files.isRegularFile(path) && !current.contains(path))
                    .toList()) {
                Files.delete(file);
            }
        }
    }
}
