package dev.gyre.internal.typegen.maven;

import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Compiles IDL and ROS interfaces into the project's main sources. */
@Mojo(
        name = "generate",
        defaultPhase = LifecyclePhase.GENERATE_SOURCES,
        requiresDependencyResolution = ResolutionScope.COMPILE,
        threadSafe = true)
public final class GenerateMojo extends TypegenMojo {
    /** Maven calls this. */
    public GenerateMojo() {}

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        Generated generated = generate(
                "main",
                "generated",
                project()::getCompileClasspathElements,
                project().getBuild().getOutputDirectory());
        project().addCompileSourceRoot(generated.sources());
        project().addResource(generated.resources());
    }
}
