package org.apache.maven.eventspy;

import java.util.Map;

/** Only to compile against, since a wrapper has no Maven until it runs. Maven's own takes its place. */
public interface EventSpy {
  interface Context {
    Map<String, Object> getData();
  }

  void init(Context context) throws Exception;

  void onEvent(Object event) throws Exception;

  void close() throws Exception;
}
