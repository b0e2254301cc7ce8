package dev.gyre.internal.typegen.maven;

import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.java.JavaGenerator;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.ros.Library;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.model.Resource;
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

    /** What IDL types with no annotation are: {@code final}, {@code appendable} or {@code mutable}. */
    @Parameter
    private @Nullable String defaultExtensibility;

    /** Where one source set's Java files and ROS definitions were put. */
    record Generated(String sources, Resource resources) {}

    /** The entries of a source set's class path. */
    interface ClassPath {
        List<String> entries() throws DependencyResolutionRequiredException;
    }

    /**
     * Generates the types of one source set.
     *
     * @param prefix how the names of its directories of generated files begin
     * @param ownClasses its own output, where an earlier build left the very types that are being generated
     */
    final Generated generate(String sourceSet, String prefix, ClassPath classPath, String ownClasses)
            throws MojoExecutionException, MojoFailureException {
        List<Path> paths = sources.isEmpty()
                ? List.of(project().getBasedir().toPath().resolve(Path.of("src", sourceSet, "types")))
                : toPaths(sources);
        Path java = Path.of(project().getBuild().getDirectory(), prefix + "-sources", "gyre-" + execution);
        Path definitions = Path.of(project().getBuild().getDirectory(), prefix + "-resources", "gyre-" + execution);
        try {
            Library library = Library.of(classPath.entries().stream()
                    .filter(entry -> !entry.equals(ownClasses))
                    .map(Path::of)
                    .filter(entry ->
                            Files.isDirectory(entry) || entry.toString().endsWith(".jar"))
                    .toList());
            Extensibility byDefault = defaultExtensibility == null
                    ? Extensibility.UNSPECIFIED
                    : Extensibility.parse(defaultExtensibility);
            Model model = Sources.read(paths, toPaths(includeDirectories), library, byDefault);
            model.notes().forEach(getLog()::info);
            List<Path> files = JavaGenerator.generate(model, packageName, java);
            removeAllBut(files, java);
            removeAllBut(
                    Library.write(model.definitions(), JavaGenerator.classNames(model, packageName), definitions),
                    definitions);
            getLog().info("Generated " + files.size() + " Java files in " + java);
        } catch (SourceException e) {
            throw new MojoFailureException(e.getMessage(), e);
        } catch (IOException e) {
            throw new MojoExecutionException("cannot write to " + java + " or " + definitions + ": " + e, e);
        } catch (DependencyResolutionRequiredException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        }
        Resource resources = new Resource();
        resources.setDirectory(definitions.toString());
        return new Generated(java.toString(), resources);
    }

    final MavenProject project() {
        return Objects.requireNonNull(project);
    }

    private static List<Path> toPaths(List<File> files) {
        return files.stream().map(File::toPath).toList();
    }

    /** Removes the files of types that no longer exist. */
    private static void removeAllBut(List<Path> files, Path directory) throws IOException {
        Set<Path> current = Set.copyOf(files);
        try (Stream<Path> tree = Files.walk(Files.createDirectories(directory))) {
            for (Path file : tree.filter(path -> Files.isRegularFile(path) && !current.contains(path))
                    .toList()) {
                Files.delete(file);
            }
        }
    }
}
