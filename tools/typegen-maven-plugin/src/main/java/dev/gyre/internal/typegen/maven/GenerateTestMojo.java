package dev.gyre.internal.typegen.maven;

import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Compiles IDL and ROS interfaces into the project's test sources. */
@Mojo(
        name = "generate-test",
        defaultPhase = LifecyclePhase.GENERATE_TEST_SOURCES,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class GenerateTestMojo extends TypegenMojo {
    /** Maven calls this. */
    public GenerateTestMojo() {}

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        Generated generated = generate(
                "test",
                "generated-test",
                project()::getTestClasspathElements,
                project().getBuild().getTestOutputDirectory());
        project().addTestCompileSourceRoot(generated.sources());
        project().addTestResource(generated.resources());
    }
}
