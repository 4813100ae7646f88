"""From a result to HTML, PDF, Markdown and JUnit."""
