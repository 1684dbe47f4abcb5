<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own, to copy. It needs the libraries that bin/install-libraries installs. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>check-stock</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bigdiff</groupId>
      <artifactId>bigdiff-formats</artifactId>
      <version>0.1.0-SNAPSHOT</version>
    </dependency>
    <dependency>
      <groupId>dev.bigdiff</groupId>
      <artifactId>bigdiff-sql</artifactId>
      <version>0.1.0-SNAPSHOT</version>
    </dependency>
    <dependency>
      <groupId>dev.bigdiff</groupId>
      <artifactId>bigdiff-report</artifactId>
      <version>0.1.0-SNAPSHOT</version>
    </dependency>
    <dependency>
      <!-- Some of the libraries' own dependencies log through SLF4J, which warns if it has no backend. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <mainClass>example.CheckStock</mainClass>
          <arguments>
            <argument>${project.basedir}/../new.csv</argument>
            <argument>sqlite:${project.basedir}/../shop.db#stock</argument>
            <argument>${project.build.directory}/stock.html</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
