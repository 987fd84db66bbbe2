/* Written by cbindgen from src/c_abi.rs. To update it: DEV_MCP_UPDATE=1 cargo test header */

const char *devmcp_version(void);

char *devmcp_invoke(const char *function, const char *arguments);

void devmcp_free(char *reply);
