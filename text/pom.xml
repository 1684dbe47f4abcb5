<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bigdiff</groupId>
    <artifactId>bigdiff-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bigdiff-text</artifactId>
  <description>Line and word diff, the unified format, patch and three-way merge.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bigdiff</groupId>
      <artifactId>bigdiff-base</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.16</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
