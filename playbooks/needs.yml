# For a layer's recipe: the release must have the `needed_programs`, and the `needed_plugins` with their libraries.
- name: Look for what the component needs, and install its libraries
  ansible.builtin.raw: |
    for name in $(absent {{ needed_programs | join(' ') }}); do fact lacks "$name"; exit; done
    for name in {{ needed_programs | join(' ') }}; do install_libraries_of "$(command -v $name)"; done
    for name in {{ needed_plugins | default([]) | join(' ') }}; do
        plugin=$(release_file "$name.so" | head -n 1)
        [ -n "$plugin" ] || { fact lacks "the plugin $name"; exit; }
        install_libraries_of "$plugin"
        missing=$(missing_libraries_of "$plugin")
        [ -z "$missing" ] || { fact lacks "$missing, for the plugin $name"; exit; }
    done
    fact lacks ""
  register: looked

- name: Refuse a release that lacks any of it
  ansible.builtin.assert:
    that: (looked.stdout | from_yaml).lacks == ""
    fail_msg: "{{ (looked.stdout | from_yaml).lacks }}"
